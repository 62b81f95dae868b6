import { useMemo } from "preact/hooks";
import { randomSeed } from "../app/address";
import type { ScreenProps } from "../app/page";
import { ask } from "../engine/direct";
import { Button, Chips, Hint, Notes, Section } from "../ui/controls";
import { Field } from "../ui/field";
import { questionOf, type State } from "./state";

const PRESETS = [
  ["Equal", "", ""],
  ["Upright × 2", "", "2"],
  ["Two-periodic", "1,1/2", "1/2;1"],
] as const;

export function Weights({ state, change }: ScreenProps<State>) {
  const { region, horizontal, vertical } = state;
  // Weights change nothing in a tiling that is not random.
  const needsSeed = !state.seed && state.view !== "heat";
  const set = (patch: Partial<State>) =>
    change({ ...patch, ...(needsSeed && { seed: randomSeed() }) });
  const notes = useMemo(
    () => (horizontal || vertical ? ask("tiling.check", questionOf(state)).notices : []),
    [region, horizontal, vertical],
  );
  const table = (label: string, part: "horizontal" | "vertical") => (
    <Field
      label={label}
      part={part}
      value={state[part]}
      apply={(text) => set({ [part]: text })}
      placeholder="1"
    />
  );
  return (
    <Section title="Weights">
      <Chips label="Weights to try">
        {PRESETS.map(([label, horizontal, vertical]) => (
          <Button key={label} onPress={() => set({ horizontal, vertical })}>
            {label}
          </Button>
        ))}
      </Chips>
      <div class="row">
        {table("Horizontal", "horizontal")}
        {table("Vertical", "vertical")}
      </div>
      <Hint>
        A number, or a table that repeats, such as 1,2;2,1. Heavier dominoes are likelier.
      </Hint>
      <Notes notes={notes} />
    </Section>
  );
}
