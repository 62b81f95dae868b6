import { useMemo } from "preact/hooks";
import type { ScreenProps } from "../app/page";
import { ask } from "../engine/direct";
import { Button, Checkbox, Chips, Folded, Hint, Section } from "../ui/controls";
import { Field } from "../ui/field";
import { Painter } from "../ui/painter";
import { Gallery } from "../ui/wells";
import { NO_GAME, questionOf, type State } from "./state";

const SETS = {
  Dominoes: "",
  Trominoes: "tromino",
  Tetrominoes: "tetromino",
  Pentominoes: "pentomino",
};
const BLANK_SHEET = Array<string>(5).fill("_".repeat(10));
const NAMES = "Such as L3, T or X5. T:15 is exactly fifteen, and pentomino:1 is each one once.";

export function Pieces({ state, change }: ScreenProps<State>) {
  const { pieces, drawn, flips } = state;
  const set = (patch: Partial<State>) => change({ ...NO_GAME, pieces, drawn, ...patch });
  const pictures = useMemo(
    () => ask("tiling.check", { ...questionOf(state), region: "1x1" }).pieces,
    [pieces, drawn, flips],
  );
  const draw = (rows: string[]) => set({ drawn: rows.join().includes("X") ? rows.join("/") : "" });
  return (
    <Section title="Pieces">
      <Chips label="Sets of pieces">
        {Object.entries(SETS).map(([label, pieces]) => (
          <Button key={label} onPress={() => set({ pieces, drawn: "" })}>
            {label}
          </Button>
        ))}
      </Chips>
      {pictures.length > 0 && <Gallery fields={pictures} look="shapes" />}
      <Folded title="Draw your own, or name them" isNeeded={drawn !== "" || flips === "no"}>
        <Painter
          label="Your pieces"
          rows={drawn ? drawn.split("/") : BLANK_SHEET}
          onStroke={draw}
        />
        <Hint>Each shape that you paint is a piece.</Hint>
        <Field
          label="Named pieces"
          part="pieces"
          value={pieces}
          apply={(pieces) => set({ pieces })}
        />
        <Hint>{NAMES}</Hint>
        <Checkbox
          label="Pieces may be turned over"
          isOn={flips === "yes"}
          onSet={(isOn) => change({ flips: isOn ? "yes" : "no", step: "" })}
        />
      </Folded>
    </Section>
  );
}
