import type { ScreenProps } from "../app/page";
import { CopyButton } from "../ui/clipboard";
import { Button, Chips, Hint } from "../ui/controls";
import { isBlocked } from "../ui/field";
import { download } from "../ui/files";
import { Status, useTask } from "../ui/task";
import { grouped } from "../ui/words";
import { questionOf, type State } from "./state";

const MOST_DIGITS_SHOWN = 3000;
const MOST_DIGITS_IN_LARGE_TYPE = 30;

/** The exact count. Once asked for, it follows the region. */
export function Counter({
  state,
  change,
  isPainting,
}: ScreenProps<State> & { isPainting: boolean }) {
  const isOn = state.count === "yes";
  const isAsked = isOn && !isPainting && !isBlocked("region", "pieces", "horizontal", "vertical");
  const task = useTask("tiling.count", isAsked ? questionOf(state) : null);
  const isWeighted = Boolean(state.horizontal || state.vertical);
  return (
    <div class="stack">
      <div class="stack" role="status">
        {task.answer && (
          <Count count={task.answer[0]} proof={task.answer[1]} isWeighted={isWeighted} />
        )}
      </div>
      <Status task={task} label="Counting" />
      <Button
        look={isOn ? "quiet" : "primary"}
        onPress={() => change({ count: isOn ? "no" : "yes" })}
      >
        {isOn ? "Hide the count" : "Count the tilings"}
      </Button>
    </div>
  );
}

function Count(props: { count: string; proof: ArrayBuffer | null; isWeighted: boolean }) {
  const { count, proof, isWeighted } = props;
  const [isLong, isCut] = [
    count.length > MOST_DIGITS_IN_LARGE_TYPE,
    count.length > MOST_DIGITS_SHOWN,
  ];
  const what = isWeighted ? "The sum of the tilings' weights" : "The number of tilings";
  const length = isLong && !count.includes("/") ? `, in ${grouped(count.length)} digits` : "";
  return (
    <>
      <Hint>{`${what}${length}${isCut ? ". Copy it to get them all" : ""}:`}</Hint>
      <output class={isLong ? "count long" : "count"} tabIndex={isLong ? 0 : undefined}>
        {isCut ? `${count.slice(0, 120)}…${count.slice(-120)}` : count}
      </output>
      <Chips label="The count">
        <CopyButton label="Copy" text={() => count} />
        {proof && (
          <Button icon="save" onPress={() => download("count.json", proof)}>
            Proof of the count
          </Button>
        )}
      </Chips>
    </>
  );
}
