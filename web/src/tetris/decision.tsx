import type { ScreenProps } from "../app/page";
import { Button, Chips, Hint } from "../ui/controls";
import { Blocked, isBlocked } from "../ui/field";
import { Status, useSaving, useTask } from "../ui/task";
import { Gallery } from "../ui/wells";
import { grouped } from "../ui/words";
import { rulesOf, type State, TYPED } from "./state";

/** Who wins under these rules, once the user has asked. */
export function Decision({ state, change }: ScreenProps<State>) {
  const [isOn, blocked] = [state.decide === "yes", isBlocked(...TYPED)];
  const task = useTask("tetris.decide", isOn && !blocked ? rulesOf(state) : null);
  const [{ answer }, saving] = [task, useSaving("tetris.proof")];
  const progress = (done: number) =>
    state.goal === "line"
      ? `${grouped(done)} positions settled`
      : `The player survives at least ${done}`;
  return (
    <div class="stack">
      <div class="stack" role="status">
        <Blocked by={TYPED} />
        {answer && (
          <>
            <p class={answer.playerWins ? "verdict" : "verdict bad"}>{answer.verdict}</p>
            <Hint>A line of best play by both sides:</Hint>
            <Gallery fields={answer.turns} look="small" />
            <Chips label="The decision">
              <Button icon="save" onPress={() => saving.save("game.json", rulesOf(state))}>
                Save the proof
              </Button>
            </Chips>
          </>
        )}
      </div>
      <Status task={task} label={progress} />
      <Status task={saving.task} label="Writing the proof" />
      <Button
        look={isOn ? "quiet" : "primary"}
        disabled={blocked && !isOn}
        onPress={() => change({ decide: isOn ? "no" : "yes" })}
      >
        {isOn ? "Hide the decision" : "Decide this game"}
      </Button>
    </div>
  );
}
