import { useState } from "preact/hooks";
import { Button } from "./controls";
import type { IconName } from "./icons";

const CONFIRMED_MILLISECONDS = 1600;

interface CopyProps {
  label: string;
  /** It may decline, having said why. */
  text(): string | undefined;
  icon?: IconName;
  disabled?: boolean;
}

export function CopyButton({ label, text, icon = "copy", disabled }: CopyProps) {
  const [outcome, setOutcome] = useState<string>();
  const press = async () => {
    const copied = text();
    if (copied === undefined) return;
    setOutcome((await copy(copied)) ? "Copied" : "The browser refused");
    setTimeout(() => setOutcome(undefined), CONFIRMED_MILLISECONDS);
  };
  return (
    <Button icon={icon} disabled={disabled} onPress={press}>
      <span aria-live="polite">{outcome ?? label}</span>
    </Button>
  );
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page from a school's plain HTTP server has only the older way.
    const write = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", write);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", write);
    return isCopied;
  }
}
