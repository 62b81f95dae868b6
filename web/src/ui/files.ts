import { Failure } from "../engine/failure";
import { button } from "./controls";
import { h } from "./dom";
import { icon } from "./icons";
import { notify } from "./notice";

const MOST_MIB = 256;

export function fileButton(label: string, open: (file: File) => void, look = ""): HTMLElement {
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) open(file);
    input.value = "";
  });
  const choose = button([icon("open"), label], () => input.click(), look);
  return h("span", { class: "file" }, choose, input);
}

/** Refuses, with the command that takes it, a file that is too large to load. */
export function admitFile(file: File, command: string): boolean {
  if (file.size <= MOST_MIB << 20) return true;
  const word = `'${file.name.replace(/^-/, "./-").replaceAll("'", "'\\''")}'`;
  const cause = `${file.name} has more than ${MOST_MIB} MiB`;
  notify(new Failure(`too large for a browser: ${cause}`, `${command} ${word}`));
  return false;
}

export function download(name: string, bytes: ArrayBuffer): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
