import { randomSeed } from "../app/address";
import type { Change } from "../app/page";
import { ask } from "../engine/direct";
import { button, chips, field, hint, row, section } from "../ui/controls";
import { div, fill, sentence } from "../ui/dom";
import { questionOf, type State } from "./state";

const PRESETS = [
  ["Equal", "", ""],
  ["Upright × 2", "", "2"],
  ["Two-periodic", "1,1/2", "1/2;1"],
] as const;

export function weights(change: Change<State>) {
  let state: State | undefined;
  // Weights change nothing in a tiling that is not random.
  const set = (patch: Partial<State>) => {
    const needsSeed = !state?.seed && state?.view !== "heat";
    return change({ ...patch, ...(needsSeed && { seed: randomSeed() }) });
  };
  const placeholder = "1";
  const flat = field("Horizontal", (horizontal) => set({ horizontal }), { placeholder });
  const upright = field("Vertical", (vertical) => set({ vertical }), { placeholder });
  const presets = PRESETS.map(([label, horizontal, vertical]) =>
    button(label, () => set({ horizontal, vertical })),
  );
  const notes = div("stack");

  function show(next: State): void {
    state = next;
    flat.show(next.horizontal);
    upright.show(next.vertical);
    const isWeighted = next.horizontal || next.vertical;
    const notices = isWeighted ? ask("domino.check", questionOf(next)).notices : [];
    fill(notes, ...notices.map((notice) => hint(sentence(notice))));
  }

  const element = section(
    "Weights",
    chips("Weights to try", ...presets),
    row(flat, upright),
    hint("A number, or a table that repeats, such as 1,2;2,1. Heavier dominoes are likelier."),
    notes,
  );
  return { element, show };
}
