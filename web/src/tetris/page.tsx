import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { randomSeed } from "../app/address";
import { definePage, type ScreenProps } from "../app/page";
import { ask } from "../engine/direct";
import { Button, Hint } from "../ui/controls";
import { isBlocked } from "../ui/field";
import { useLatest, useOwn } from "../ui/hooks";
import { Icon } from "../ui/icons";
import { Status, useTask } from "../ui/task";
import { Well } from "../ui/wells";
import { Decision } from "./decision";
import { HELPS, listenForMoves, MOVES, Pad } from "./input";
import { Rules } from "./rules";
import { Action, gameOf, keys, rulesOf, type State, TYPED } from "./state";
import { Blunder, messageOf, Pieces, Score } from "./table";

const WELL = "The well. Arrows move and turn the piece, and Space drops it.";
/** Actions that leave the outlook as it is. */
const STEERING = new RegExp(`^[^${Action.drop}${Action.hold}${Action.undo}]*$`);
/** Each move changes the address, and browsers limit how often that may happen. */
const QUICKEST_PACE = 100;

export const tetrisPage = definePage({
  path: "tetris",
  title: "Tetris",
  tab: { label: "Tetris", icon: "tetris" },
  keys,
  check: (state) => ask("tetris.check", rulesOf(state)),
  Screen,
});

function Screen({ state, change }: ScreenProps<State>) {
  const [game, blocked] = [JSON.stringify(gameOf(state)), isBlocked(...TYPED)];
  const asked = useRef("");
  const task = useTask("tetris.play", blocked ? null : [gameOf(state), state.play], {
    waits: asked.current === game,
  });
  asked.current = game;
  const { answer, earlier } = task;
  const before = earlier && JSON.stringify(earlier.question[0]) === game ? earlier : undefined;
  const since =
    before &&
    state.play.startsWith(before.question[1]) &&
    state.play.slice(before.question[1].length);
  const position = answer ?? before?.answer;
  const judged =
    answer ?? (typeof since === "string" && STEERING.test(since) ? position : undefined);

  /** The strategy plays on while the state is the one that its last move made. */
  const [watched, setWatched] = useState("");
  const isWatching = watched === game + state.play && !answer?.isOver;
  const extend = (letters: string, watches = false) => {
    if (blocked || !change({ play: state.play + letters }, "adjustment")) return;
    setWatched(watches ? game + state.play + letters : "");
  };
  const act = (letters: string) => {
    if (!answer?.isOver || letters.startsWith(Action.undo)) extend(letters);
  };
  const latest = useLatest({ state, act, extend });
  useLayoutEffect(() => {
    if (!isWatching || !answer) return;
    const move = () => latest.current.extend(Action.drop + Action.hint, true);
    const pause = setTimeout(move, Math.max(answer.pace, QUICKEST_PACE));
    return () => clearTimeout(pause);
  }, [isWatching, answer, latest]);
  const attach = useOwn((closed) => (well: HTMLElement | null) => {
    if (well) listenForMoves(well, () => latest.current, closed);
  });

  return (
    <div class="workspace tetris">
      <div class="stage">
        <div class="bar helps">
          <Pad moves={HELPS} state={state} act={act} />
          <button
            type="button"
            aria-pressed={isWatching}
            onClick={() => answer?.isOver || extend(Action.hint, !isWatching)}
          >
            <Icon name="play" />
            <span>Watch</span>
          </button>
          <Button onPress={() => change({ play: "", seed: state.seed && randomSeed() })}>
            New game
          </Button>
        </div>
        <div class={answer ? "view" : "view stale"}>
          <Score position={position} />
          <div class="pit" tabIndex={0} role="application" aria-label={WELL} ref={attach}>
            {position && <Well rows={position.rows} height={position.height} />}
          </div>
          <Pieces position={position} />
          <Status task={task} label={before ? "Thinking" : "Studying the game"} />
        </div>
        <div class="status" role="status">
          <p class="outlook" data-prospect={judged?.prospect}>
            {judged?.outlook}
          </p>
          <p class="message">
            {isWatching ? "The strategy is playing." : answer && messageOf(answer)}
          </p>
          <p class="spoken">{answer?.description}</p>
        </div>
        <div class="bar pad">
          <Pad moves={MOVES} state={state} act={act} />
        </div>
      </div>
      <div class="panel">
        <section>
          {judged && (
            <Blunder
              position={judged}
              rewind={(letters) => change({ play: state.play.slice(0, letters) })}
            />
          )}
          <h1>Tetris</h1>
          <p>
            {state.seed
              ? "There is no clock, and the pieces come at random."
              : "There is no clock. But the opponent sees your well, and deals the worst piece."}
          </p>
          <Hint>On a touch screen, swipe to move, tap to turn, and swipe down to drop.</Hint>
          <Decision state={state} change={change} />
        </section>
        <Rules state={state} change={change} />
      </div>
    </div>
  );
}
