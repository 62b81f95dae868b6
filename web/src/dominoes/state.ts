import { choice, type StateOf, text, whole } from "../app/address";
import type { DominoQuestion, Viewing } from "../engine/jobs";
import { cameraKey } from "../ui/camera";

export const keys = {
  region: text("8x8", 1_000_000),
  view: choice("tiling", "heat", "heights"),
  seed: whole("", 0n, 2n ** 64n - 1n),
  count: choice("no", "yes"),
  /** Whether the cells keep the numbers of the contest's board, once that has been painted on. */
  numbers: choice("no", "yes"),
  horizontal: text(""),
  vertical: text(""),
  at: cameraKey,
};

export type State = StateOf<typeof keys>;

export function questionOf({ region, horizontal, vertical }: State): DominoQuestion {
  return { region, horizontal, vertical };
}

export function viewingOf(state: State): Viewing {
  return { question: questionOf(state), view: state.view, seed: state.seed || null };
}

export function plainViewing(region: string): Viewing {
  return { question: { region, horizontal: "", vertical: "" }, view: "tiling", seed: null };
}
