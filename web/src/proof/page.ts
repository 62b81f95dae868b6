import { type StateOf, text } from "../app/address";
import { type Change, definePage, type Screen } from "../app/page";
import { plainViewing } from "../dominoes/state";
import { ask } from "../engine/direct";
import type { Verification } from "../engine/jobs";
import { button, chips, field, hint } from "../ui/controls";
import { type Child, div, fill, grouped, h, sentence } from "../ui/dom";
import { admitFile, fileButton } from "../ui/files";
import { icon } from "../ui/icons";
import { notify } from "../ui/notice";
import { Task } from "../ui/task";

const MOST_CLAIMS_SHOWN = 50;
const keys = { name: text("", 1000), proof: text("", 1_000_000) };
type State = StateOf<typeof keys>;

export const proofPage = definePage({
  path: "proof",
  title: "Check a proof",
  tab: { label: "Check", icon: "proof" },
  keys,
  create,
});

function create(change: Change<State>, closed: AbortSignal): Screen<State> {
  const task = new Task(closed);
  const result = h("div", { role: "status" });
  /** The state whose verdict is on the screen. */
  let shown: State = { name: "", proof: "" };

  function present(name: string, verification: Verification): void {
    shown = { name, proof: verification.packed ?? "" };
    fill(result, verdict(name, verification));
    editor.input.value = verification.text ?? "";
  }

  function check(name: string, file: Blob): void {
    task.run("Checking", {
      job: "proof.check",
      question: { name, packed: null },
      file,
      onAnswer: (verification) => {
        present(name, verification);
        change(shown);
        result.scrollIntoView({ block: "nearest" });
      },
      onFailure: (failure) => notify(failure, "That can't be checked."),
    });
  }

  function show({ name, proof }: State): void {
    task.cancel();
    if (name === shown.name && proof === shown.proof) return;
    if (!proof) {
      shown = { name, proof };
      fill(result, name && hint(`${name} was too large for a link. Open it again to check it.`));
      return;
    }
    task.run("Checking", {
      job: "proof.check",
      question: { name: name || "the proof", packed: proof },
      onAnswer: (verification) => present(name, verification),
      onFailure: (failure) => {
        change(shown, "adjustment");
        notify(failure, "That link can't be opened.");
      },
    });
  }

  const open = (file: File) => admitFile(file, "gridproof verify") && check(file.name, file);
  const editor = field("Or paste a proof, or change this one", () => true, { rows: 7 });
  const tiling = (region: string) => ask("domino.save", [plainViewing(region), "proof"]);
  const count = () => ask("domino.count", plainViewing("8x8").question)[1];
  const example = (label: string, name: string, make: () => ArrayBuffer) =>
    button(label, () => check(name, new Blob([make()])));

  const element = div(
    "article",
    h("h1", {}, "Check a proof"),
    h(
      "p",
      { class: "intro" },
      "You needn't trust the engines. A small checker, which shares no code with them, reads a proof and says what it shows, or where it fails.",
    ),
    div(
      "drop",
      icon("proof"),
      h("p", {}, "Drop a proof of a tiling, a count or a game here"),
      fileButton("Choose a file", open, "primary"),
      hint("It stays on this device."),
    ),
    task,
    result,
    chips(
      "Examples",
      hint("Try one:"),
      example("A tiling", "tiling.json", () => tiling("aztec-2")),
      example("No tiling", "obstruction.json", () => tiling("contest-5-1-3-5")),
      example("A count", "count.json", count),
    ),
    editor,
    button("Check the text", () => check("the text", new Blob([editor.input.value]))),
  );
  return { element, show, open };
}

function verdict(name: string, { valid, claims, reason, packed }: Verification): HTMLElement {
  const lines: Child[] = (valid ? claims.slice(0, MOST_CLAIMS_SHOWN) : [reason ?? ""]).map((line) =>
    h("p", {}, sentence(line)),
  );
  const more = claims.length - MOST_CLAIMS_SHOWN;
  const holds =
    claims.length > 1 ? `All ${grouped(claims.length)} proofs hold.` : "The proof holds.";
  return div(
    valid ? "result good" : "result bad",
    icon(valid ? "tick" : "close"),
    div(
      "stack",
      h("p", { class: "verdict" }, valid ? holds : "The proof is wrong."),
      ...lines,
      more > 0 && h("p", {}, `And ${grouped(more)} more.`),
      hint(name, packed === null && " is too large for a link, so a reload will forget it."),
    ),
  );
}
