import { button } from "./controls";
import { h } from "./dom";
import { type IconName, icon } from "./icons";

const CONFIRMED_MILLISECONDS = 1600;

/** `text` may decline, having said why. */
export function copyButton(
  label: string,
  text: () => string | undefined,
  name: IconName = "copy",
): HTMLButtonElement {
  const caption = h("span", { "aria-live": "polite" }, label);
  const press = async () => {
    const copied = text();
    if (copied === undefined) return;
    caption.textContent = (await copy(copied)) ? "Copied" : "The browser refused";
    setTimeout(() => caption.replaceChildren(label), CONFIRMED_MILLISECONDS);
  };
  return button([icon(name), caption], press);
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
