import { defaults, randomSeed } from "../app/address";
import type { Change } from "../app/page";
import { ask } from "../engine/direct";
import {
  button,
  checkbox,
  chips,
  field,
  folded,
  hint,
  options,
  row,
  section,
} from "../ui/controls";
import { div, fill, sentence } from "../ui/dom";
import { keys, rulesOf, type State } from "./state";

const PIECES = "From I2, I3, L3, I, O, T, S, Z, J and L; or mini, tetromino or pentomino.";
const GAMES: [string, Partial<State>][] = [
  ["Mini Tetris", {}],
  ["On its side", { width: "4", height: "3" }],
  ["One line", { width: "6", height: "6", pieces: "tetromino", goal: "line" }],
  ["Full size", { width: "10", height: "20", pieces: "tetromino", moves: "srs", hold: "yes" }],
];

/** Each change of the rules starts a new game. */
export function rulesEditor(change: Change<State>) {
  const set = (patch: Partial<State>) => change({ ...patch, play: "", decide: "no" });
  const typed = (key: keyof State, label: string, hints = {}) =>
    [key, field(label, (text) => set({ [key]: text }), hints)] as const;
  const picked = (key: keyof State, label: string, faces: Record<string, string>) =>
    [key, options(label, faces, (value) => set({ [key]: value }))] as const;

  const numeric = { numeric: true };
  const controls = new Map([
    typed("width", "Columns", numeric),
    typed("height", "Rows", numeric),
    typed("preview", "Preview", numeric),
    typed("pieces", "Pieces"),
    typed("drawn", "More pieces, with blank lines between", { rows: 4, placeholder: "###\n#.#" }),
    typed("start", "The well at the start", { rows: 3, placeholder: "#..\n##." }),
    picked("goal", "Goal", { survive: "Survive", line: "Clear a row" }),
    picked("deal", "Deal", { any: "Any piece", bag: "From a bag" }),
    picked("moves", "Moves", { drop: "Drop", slide: "Slide", srs: "SRS" }),
    picked("top", "A stack that is too high loses", {
      "before-clear": "At once",
      "after-clear": "After rows vanish",
    }),
  ]);
  const control = (key: keyof State) => controls.get(key);
  const hold = checkbox("Hold", (isOn) => set({ hold: isOn ? "yes" : "no" }));
  const opponent = options("Opponent", { worst: "The worst pieces", random: "Random" }, (name) =>
    change({ seed: name === "random" ? randomSeed() : "", play: "" }),
  );
  const notes = div("stack");
  let shown = "";

  function show(state: State): void {
    for (const [key, { show }] of controls) show(state[key]);
    hold.show(state.hold === "yes");
    opponent.show(state.seed ? "random" : "worst");
    if (state.drawn + state.start === shown) return;
    shown = state.drawn + state.start;
    drawings.open ||= shown !== "";
    const notices = ask("tetris.check", rulesOf(state));
    fill(notes, ...notices.map((notice) => hint(sentence(notice))));
  }

  const games = GAMES.map(([name, game]) =>
    button(name, () => set({ ...defaults(keys), ...game })),
  );
  const drawings = folded("Draw pieces, or a start", control("drawn"), control("start"), notes);
  const elements = [
    section(
      "Well and pieces",
      chips("Games to try", ...games),
      row(control("width"), control("height"), control("preview")),
      control("pieces"),
      hint(PIECES),
      drawings,
    ),
    section("Rules", opponent, ...(["goal", "deal", "moves", "top"] as const).map(control), hold),
  ];
  return { elements, show };
}
