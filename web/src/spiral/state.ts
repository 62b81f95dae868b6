import { choice, matching, type StateOf, whole } from "../app/address";
import type { Pair, SpiralForm } from "../engine/jobs";
import { cameraKey } from "../ui/camera";

export const LARGEST_SIDE = 2 ** 32 - 1;

const range = {
  ...matching("", /^$/, `a number from 1 to ${LARGEST_SIDE}, a range such as 2..4, or all`),
  accepts: (text: string) =>
    /^\d+(\.\.\d+)?$/.test(text) && text.split("..").every((end) => Number(end) <= LARGEST_SIDE),
};

export const keys = {
  side: whole("9", 1n, BigInt(LARGEST_SIDE)),
  heading: choice("east", "south", "west", "north"),
  turn: choice("right", "left"),
  outward: choice("no", "yes"),
  /** The window's columns and rows. Without them it is the whole square. */
  x: { ...range, label: "Columns" },
  y: { ...range, label: "Rows" },
  at: cameraKey,
};

export type State = StateOf<typeof keys>;

export function formOf({ side, heading, turn, outward }: State): SpiralForm {
  return { side: Number(side), heading, turn, outward: outward === "yes" };
}

export function windowOf(state: State): { xs: Pair; ys: Pair } {
  const ends = (text: string): Pair => {
    const [first = 1, last = first] = text.split("..").map(Number);
    return text ? [first, last] : [1, Number(state.side)];
  };
  return { xs: ends(state.x), ys: ends(state.y) };
}

export function writeRange(a: number, b: number): string {
  return a === b ? `${a}` : `${Math.min(a, b)}..${Math.max(a, b)}`;
}
