import type { ScreenProps } from "../app/page";
import { Button } from "../ui/controls";
import { Field } from "../ui/field";
import { LAST_STEP, type State } from "./state";

/** Goes through the tilings by polyominoes, in the order of the program's list. */
export function Stepper({ state, change, hasNext }: ScreenProps<State> & { hasNext: boolean }) {
  const [step, go] = [Number(state.step), (to: number) => change({ step: `${to}`, seed: "" })];
  if (!step) return <Button onPress={() => go(1)}>Step through the tilings</Button>;
  return (
    <div class="row">
      <Field
        label="Tiling number"
        part="step"
        value={state.step}
        apply={(step) => change({ step })}
        numeric
      />
      <Button disabled={step === 1} onPress={() => go(step - 1)}>
        Previous
      </Button>
      <Button disabled={!hasNext || step === LAST_STEP} onPress={() => go(step + 1)}>
        Next
      </Button>
    </div>
  );
}
