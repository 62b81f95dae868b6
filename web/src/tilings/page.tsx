import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { randomSeed } from "../app/address";
import { definePage, type ScreenProps } from "../app/page";
import { undo } from "../app/router";
import type { SavedFormat } from "../engine/jobs";
import { Button, Chips, Hint, IconButton, Section, Segments } from "../ui/controls";
import { Blocked, Field, isBlocked, isTyping } from "../ui/field";
import { mounting, useLatest, useOwn } from "../ui/hooks";
import { reveal, Status, useSaving, useTask } from "../ui/task";
import { ZoomButtons } from "../ui/zoom";
import { Board } from "./board";
import { Counter } from "./counter";
import { Pieces } from "./pieces";
import { Puzzles, puzzleOf } from "./puzzles";
import { Sources } from "./sources";
import {
  check,
  gameOf,
  isHexagon,
  keys,
  NO_GAME,
  plainViewing,
  type State,
  VIEWS,
  viewingOf,
} from "./state";
import { Stepper } from "./stepper";
import { Verdict } from "./verdict";
import { Weights } from "./weights";

const HOW = "Drag from a gap to add cells, or from a cell to remove them.";
const LABELS = {
  tiling: "Finding a tiling",
  heat: "Finding each piece's chance",
  heights: "Finding the heights",
};
const SAVED: [label: string, format: SavedFormat, file: string][] = [
  ["PNG", "png", "tiling.png"],
  ["SVG", "svg", "tiling.svg"],
  ["PDF", "pdf", "tiling.pdf"],
  ["Proof", "proof", "tiling.json"],
];

export const tilingsPage = definePage({
  path: "dominoes",
  title: "Tilings",
  tab: { label: "Tilings", icon: "dominoes" },
  keys,
  check,
  Screen,
});

function isNumbered({ region, numbers }: State): boolean {
  return numbers === "yes" || region.startsWith("contest");
}

/** The board, and the region so far while a stroke is under way. */
function useBoard({ state, change }: ScreenProps<State>) {
  const [[draft, setDraft], latest] = [useState<string>(), useLatest(state)];
  const board = useOwn((closed) => {
    const onStroke = (region: string, at: string) => {
      const isSame = region === latest.current.region;
      setDraft(undefined);
      if (isSame) change({ at }, "adjustment");
      else change({ region, at, step: "", numbers: isNumbered(latest.current) ? "yes" : "no" });
    };
    const undoOnKey = (event: KeyboardEvent) => {
      if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping()) undo();
    };
    addEventListener("keydown", undoOnKey, { signal: closed });
    return new Board(
      { onDraft: setDraft, onStroke, onMoved: (at) => change({ at }, "adjustment") },
      closed,
    );
  });
  useLayoutEffect(() => {
    if (draft !== undefined) return;
    board.setRegion(state.region);
    board.viewport.show(state.at);
  }, [board, draft, state]);
  return { board, draft };
}

function Screen({ state, change }: ScreenProps<State>) {
  const { board, draft } = useBoard({ state, change });
  const [tool, setTool] = useState<"paint" | "move">("paint");
  useLayoutEffect(() => board.setTool(tool), [board, tool]);

  const [region, isPainting] = [draft ?? state.region, draft !== undefined];
  const [game, isHidden] = [gameOf(state), state.hidden === "yes"];
  // A quick view shows the region, faintly, while any other is on its way.
  const quick = plainViewing(region, game === "Dominoes" && !isHidden ? "tiling" : "region");
  const isPlain =
    isPainting || isHidden || (game === "Dominoes" && state.view === "tiling" && !state.seed);
  const needs = [
    "region",
    "pieces",
    ...(isPlain ? [] : ["seed", "step", "horizontal", "vertical"]),
  ];
  const [viewing, blocked] = [
    isPlain ? quick : viewingOf(state),
    !isPainting && isBlocked(...needs),
  ];
  const plain = useTask("tiling.view", quick, { waits: isPainting });
  const other = useTask("tiling.view", isPlain || blocked ? null : viewing);
  const task = isPlain ? plain : other;
  const answer = blocked ? undefined : task.answer;
  const [drawn, numbered] = [answer ?? plain.answer ?? plain.earlier?.answer, isNumbered(state)];
  const drawnRegion =
    answer || plain.answer ? region : (plain.earlier?.question.question.region ?? region);
  const picture = useMemo(() => drawn && { ...drawn, isNumbered: numbered }, [drawn, numbered]);
  useLayoutEffect(() => board.show(picture, drawnRegion), [board, picture, drawnRegion]);
  const saving = useSaving("tiling.save");

  const chooseView = (view: keyof typeof VIEWS.Dominoes) => {
    const seed = {
      random: state.seed || randomSeed(),
      tiling: "",
      heat: state.seed,
      heights: state.seed,
    }[view];
    change({ view: view === "random" ? "tiling" : view, seed, step: "", hidden: "no" });
  };
  const start = (region: string) => {
    const isNewGame = isHexagon(region) !== isHexagon(state.region);
    const game = isNewGame && { ...NO_GAME, seed: isHexagon(region) ? randomSeed() : "" };
    return change({ region, at: "", numbers: "no", step: "", hidden: "no", ...game });
  };
  const view = state.view === "tiling" && state.seed ? "random" : state.view;
  const puzzle =
    puzzleOf(state) ?? (isHidden && `Can these ${game.toLowerCase()} cover the region?`);
  const canStep = game === "Polyominoes" && !isHidden && !answer?.reason && !answer?.isEmpty;
  return (
    <div class="workspace">
      <div class="stage">
        <div class="bar">
          <Segments
            label="View"
            faces={VIEWS[game] as typeof VIEWS.Dominoes}
            value={isHidden ? null : view}
            onChoose={chooseView}
          />
        </div>
        <div class={answer ? "view" : "view stale"}>
          <div ref={mounting(board.viewport.canvas)} />
          <Status task={task} label={isPlain ? "Tiling" : LABELS[state.view]} />
        </div>
        <div class="bar">
          <div class="zoom">
            {game !== "Lozenges" && (
              <Segments
                label="Tool"
                faces={{ paint: "Paint", move: "Move" }}
                value={tool}
                onChoose={setTool}
              />
            )}
            <IconButton icon="undo" label="Undo" onPress={undo} />
          </div>
          {game !== "Lozenges" && <Hint>{HOW}</Hint>}
          <ZoomButtons viewport={board.viewport} />
        </div>
      </div>
      <div class="panel">
        <section>
          <h1>{game}</h1>
          <div class="stack answer" role="status">
            {puzzle && (
              <p key={puzzle} ref={reveal} class={isHidden ? "verdict" : "hint"}>
                {puzzle}
              </p>
            )}
            {answer && <Verdict shown={answer} isRandom={viewing.seed !== null} />}
            <Blocked by={["horizontal", "vertical", ...needs]} />
          </div>
          {state.seed && state.view !== "heat" && !isHidden && (
            <div class="row">
              <Field
                label="Seed"
                part="seed"
                value={state.seed}
                apply={(seed) => change({ seed })}
                numeric
              />
              <Button icon="shuffle" onPress={() => change({ seed: randomSeed() })}>
                Another
              </Button>
            </div>
          )}
          {canStep && (
            <Stepper state={state} change={change} hasNext={answer?.hasNext ?? task.isBusy} />
          )}
          {isHidden ? (
            <Button look="primary" onPress={() => change({ hidden: "no" })}>
              Show the answer
            </Button>
          ) : (
            <Counter state={state} change={change} isPainting={isPainting} />
          )}
          {game !== "Lozenges" && <p class="hint narrow-only">{HOW}</p>}
        </section>
        {game !== "Lozenges" && <Pieces state={state} change={change} />}
        <Puzzles change={change} />
        <Sources region={state.region} start={start} />
        {game === "Dominoes" && <Weights state={state} change={change} />}
        <Section title="Save">
          <Chips label="Save as">
            {SAVED.map(([label, format, name]) => (
              <Button
                key={label}
                disabled={
                  blocked || Boolean(task.failure || task.ended) || (isHidden && format === "proof")
                }
                onPress={() => saving.save(name, [viewing, format])}
              >
                {label}
              </Button>
            ))}
            <Button
              disabled={isBlocked("region")}
              onPress={() => saving.save("region.txt", [plainViewing(region, "region"), "region"])}
            >
              Region
            </Button>
          </Chips>
          <Status task={saving.task} label="Saving" />
        </Section>
      </div>
    </div>
  );
}
