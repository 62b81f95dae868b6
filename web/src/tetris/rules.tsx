import { useMemo } from "preact/hooks";
import { defaults, randomSeed } from "../app/address";
import type { ScreenProps } from "../app/page";
import { ask } from "../engine/direct";
import { Button, Checkbox, Chips, Folded, Hint, Notes, Options, Section } from "../ui/controls";
import { Field, type FieldLooks } from "../ui/field";
import { keys, rulesOf, type State } from "./state";

const PIECES = "From I2, I3, L3, I, O, T, S, Z, J and L; or mini, tetromino or pentomino.";
const GAMES: [string, Partial<State>][] = [
  ["Mini Tetris", {}],
  ["On its side", { width: "4", height: "3" }],
  ["One line", { width: "6", height: "6", pieces: "tetromino", goal: "line" }],
  ["Full size", { width: "10", height: "20", pieces: "tetromino", moves: "srs", hold: "yes" }],
];

/** Each change of the rules starts a new game. */
export function Rules({ state, change }: ScreenProps<State>) {
  const set = (patch: Partial<State>) => change({ ...patch, play: "", decide: "no" });
  const typed = (part: keyof State, label: string, looks: FieldLooks = { numeric: true }) => (
    <Field
      label={label}
      part={part}
      value={state[part]}
      apply={(text) => set({ [part]: text })}
      {...looks}
    />
  );
  const picked = (part: keyof State, label: string, faces: Record<string, string>) => (
    <Options
      label={label}
      faces={faces}
      value={state[part]}
      onChoose={(value) => set({ [part]: value })}
    />
  );
  const drawings = state.drawn + state.start;
  const notes = useMemo(() => ask("tetris.check", rulesOf(state)), [drawings]);
  return (
    <>
      <Section title="Well and pieces">
        <Chips label="Games to try">
          {GAMES.map(([name, game]) => (
            <Button key={name} onPress={() => set({ ...defaults(keys), ...game })}>
              {name}
            </Button>
          ))}
        </Chips>
        <div class="row">
          {typed("width", "Columns")}
          {typed("height", "Rows")}
          {typed("preview", "Preview")}
        </div>
        {typed("pieces", "Pieces", {})}
        <Hint>{PIECES}</Hint>
        <Folded title="Draw pieces, or a start" isNeeded={drawings !== ""}>
          {typed("drawn", "More pieces, with blank lines between", {
            rows: 4,
            placeholder: "###\n#.#",
          })}
          {typed("start", "The well at the start", { rows: 3, placeholder: "#..\n##." })}
          <Notes notes={notes} />
        </Folded>
      </Section>
      <Section title="Rules">
        <Options
          label="Opponent"
          faces={{ worst: "The worst pieces", random: "Random" }}
          value={state.seed ? "random" : "worst"}
          onChoose={(name) => change({ seed: name === "random" ? randomSeed() : "", play: "" })}
        />
        {picked("goal", "Goal", { survive: "Survive", line: "Clear a row" })}
        {picked("deal", "Deal", { any: "Any piece", bag: "From a bag" })}
        {picked("moves", "Moves", { drop: "Drop", slide: "Slide", srs: "SRS" })}
        {picked("top", "A stack that is too high loses", {
          "before-clear": "At once",
          "after-clear": "After rows vanish",
        })}
        <Checkbox
          label="Hold"
          isOn={state.hold === "yes"}
          onSet={(isOn) => set({ hold: isOn ? "yes" : "no" })}
        />
      </Section>
    </>
  );
}
