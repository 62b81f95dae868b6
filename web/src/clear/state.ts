import { choice, matching, type StateOf, text } from "../app/address";
import type { Clear } from "../engine/jobs";

export const MOST_LINES = 12;

export const keys = {
  field: matching(
    "XXXXX____X/XXXXXX___X/XXXXXXX__X/XXXXXX___X",
    /^[X_]{10}(\/[X_]{10}){0,11}$/,
    `up to ${MOST_LINES} rows such as XXXX______, with / between them`,
  ),
  queue: text("*p4"),
  moves: choice("srs", "slide", "drop"),
  kicks: choice("srs", "jstris", "tetrio", "none"),
  hold: choice("yes", "no"),
  list: choice("solutions", "minimal", "saves"),
};

export type State = StateOf<typeof keys>;

export function questionOf({ field, queue, moves, kicks, hold }: State): Clear {
  const rows = field.split("/");
  const play = { queue, moves, kicks, hold: hold === "yes" };
  return { field: rows.join("\n"), page: null, lines: rows.length, ...play };
}
