import { useLayoutEffect, useRef } from "preact/hooks";
import { Failure } from "../engine/failure";
import { Button } from "./controls";
import { notify } from "./notice";

const MOST_MIB = 256;

/** That of the screen's `FileButton`. */
let takeDropped: ((files: File[]) => void) | undefined;

export function listenForFiles(): void {
  const highlight = (isOn: boolean) => document.body.classList.toggle("dropping", isOn);
  addEventListener("dragover", (event) => {
    if (highlight(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  });
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    highlight(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    if (takeDropped) takeDropped(files);
    else notify(new Failure("this page takes no files; Tilings, Clears and Check do"));
  });
}

interface FileProps {
  label: string;
  /** What takes a file that is too large for a browser. */
  command: string;
  open(first: File, others: File[]): void;
  takesMany?: boolean;
  look?: string;
}

/** It also takes the files that are dropped anywhere on the page. */
export function FileButton({ label, command, open, takesMany, look }: FileProps) {
  const input = useRef<HTMLInputElement>(null);
  const take = ([first, ...others]: File[]) => {
    if (others.length > 0 && !takesMany) notify(new Failure("this page takes one file at a time"));
    else if (first && [first, ...others].every((file) => admit(file, command))) open(first, others);
  };
  useLayoutEffect(() => {
    takeDropped = take;
    return () => {
      if (takeDropped === take) takeDropped = undefined;
    };
  });
  const onChange = () => {
    take([...(input.current?.files ?? [])]);
    if (input.current) input.current.value = "";
  };
  return (
    <span class="file">
      <Button icon="open" look={look} onPress={() => input.current?.click()}>
        {label}
      </Button>
      <input ref={input} type="file" multiple={takesMany} hidden onChange={onChange} />
    </span>
  );
}

function admit(file: File, command: string): boolean {
  if (file.size <= MOST_MIB << 20) return true;
  const word = `'${file.name.replace(/^-/, "./-").replaceAll("'", "'\\''")}'`;
  const cause = `${file.name} has more than ${MOST_MIB} MiB`;
  notify(new Failure(`too large for a browser: ${cause}`, `${command} ${word}`));
  return false;
}

export function download(name: string, bytes: ArrayBuffer): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
