import { choice, matching, type StateOf, text, whole } from "../app/address";
import { ask } from "../engine/direct";
import { Failure } from "../engine/failure";
import type { TilingQuestion, Viewing } from "../engine/jobs";
import { cameraKey } from "../ui/camera";

export const LAST_STEP = 100_000;

export const keys = {
  region: text("8x8", 1_000_000),
  pieces: text(""),
  /** A sheet on which each shape is one more piece. */
  drawn: matching(
    "",
    /^[X_]{10}(\/[X_]{10}){4}$/,
    "five rows such as XX________, with / between them",
  ),
  flips: choice("yes", "no"),
  /** Whether the answer waits until it is asked for, as in a puzzle. */
  hidden: choice("no", "yes"),
  view: choice("tiling", "heat", "heights"),
  seed: whole("", 0n, 2n ** 64n - 1n),
  /** A place in the list of the tilings by polyominoes. */
  step: whole("", 1n, BigInt(LAST_STEP)),
  count: choice("no", "yes"),
  /** Whether the cells keep the numbers of the contest's board, once that has been painted on. */
  numbers: choice("no", "yes"),
  horizontal: text(""),
  vertical: text(""),
  at: cameraKey,
};

export type State = StateOf<typeof keys>;
export type Game = "Dominoes" | "Lozenges" | "Polyominoes";

export const VIEWS = {
  Dominoes: { tiling: "Tiling", random: "Random", heat: "Heat map", heights: "Heights" },
  Lozenges: { tiling: "Tiling", random: "Random", heat: "Heat map" },
  Polyominoes: { tiling: "Tiling", random: "Random" },
} satisfies Record<Game, object>;

/** What is cleared when the game changes, since it may not suit the new one. */
export const NO_GAME = {
  pieces: "",
  drawn: "",
  horizontal: "",
  vertical: "",
  step: "",
  seed: "",
  view: "tiling",
  hidden: "no",
} as const;

export function isHexagon(region: string): boolean {
  return region.startsWith("hexagon");
}

export function gameOf({ region, pieces, drawn }: State): Game {
  if (isHexagon(region)) return "Lozenges";
  return pieces.trim() || drawn.includes("X") ? "Polyominoes" : "Dominoes";
}

export function check(state: State): void {
  ask("tiling.check", questionOf(state));
  const game = gameOf(state);
  if (!(state.view in VIEWS[game])) {
    throw new Failure(`found the view ${state.view}, which ${game.toLowerCase()} don't have`);
  }
  if (state.step && (state.seed || game !== "Polyominoes")) {
    throw new Failure("found a step, which needs pieces and no seed");
  }
}

export function questionOf(state: State): TilingQuestion {
  const { region, horizontal, vertical, pieces, drawn, flips } = state;
  return { region, horizontal, vertical, pieces, drawn, oneSided: flips === "no" };
}

export function viewingOf(state: State): Viewing {
  const { view, seed, step } = state;
  return { question: questionOf(state), view, seed: seed || null, step: Number(step) || null };
}

/** With no weights and no pieces, so it is always quick. */
export function plainViewing(region: string, view: "tiling" | "region" = "tiling"): Viewing {
  const question = { region, horizontal: "", vertical: "", pieces: "", drawn: "", oneSided: false };
  return { question, view, seed: null, step: null };
}
