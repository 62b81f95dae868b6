import { choice, matching, type StateOf, text, whole } from "../app/address";
import type { Game, TetrisGame } from "../engine/jobs";

/** Each action is a letter of `play`. */
export const Action = {
  left: "l",
  right: "r",
  turn: "t",
  turnBack: "b",
  down: "s",
  drop: "d",
  hold: "c",
  undo: "u",
  hint: "h",
} as const;

const LETTERS = Object.values(Action).join("");

export const keys = {
  width: { ...whole("3", 1n, 16n), label: "Columns" },
  height: { ...whole("4", 1n, 256n), label: "Rows" },
  pieces: text("mini", 1000),
  drawn: text("", 5000),
  start: text("", 5000),
  goal: choice("survive", "line"),
  deal: choice("any", "bag"),
  preview: whole("0", 0n, 8n),
  top: choice("before-clear", "after-clear"),
  moves: choice("drop", "slide", "srs"),
  hold: choice("no", "yes"),
  /** With a seed, the pieces come at random. */
  seed: whole("", 0n, 2n ** 32n - 1n),
  decide: choice("no", "yes"),
  play: matching(
    "",
    new RegExp(`^[${LETTERS}]{0,50000}$`),
    `up to 50000 of the letters ${LETTERS}`,
  ),
};

export type State = StateOf<typeof keys>;

/** The keys that have fields. */
export const TYPED = ["width", "height", "preview", "pieces", "drawn", "start"];

export function rulesOf(state: State): Game {
  const { pieces, goal, deal, moves } = state;
  const drawings = { pieces_file: state.drawn || null, start: state.start || null };
  const [preview, hold] = [+state.preview, state.hold === "yes"];
  const rules = { pieces, goal, deal, preview, top_out: state.top, moves, hold };
  return { well: [+state.width, +state.height], ...rules, ...drawings };
}

export function gameOf(state: State): TetrisGame {
  return { rules: rulesOf(state), seed: state.seed ? Number(state.seed) : null };
}
