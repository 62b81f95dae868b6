import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { randomSeed } from "../app/address";
import { definePage, type ScreenProps } from "../app/page";
import { undo } from "../app/router";
import { ask } from "../engine/direct";
import type { SavedFormat } from "../engine/jobs";
import { Button, Chips, Hint, IconButton, Section, Segments } from "../ui/controls";
import { Blocked, Field, isBlocked } from "../ui/field";
import { mounting, useLatest, useOwn } from "../ui/hooks";
import { Status, useSaving, useTask } from "../ui/task";
import { ZoomButtons } from "../ui/zoom";
import { Board } from "./board";
import { Counter } from "./counter";
import { Sources } from "./sources";
import { keys, plainViewing, questionOf, type State, viewingOf } from "./state";
import { Verdict } from "./verdict";
import { Weights } from "./weights";

const HOW = "Drag from a gap to add cells, or from a cell to remove them.";
const VIEWS = { tiling: "Tiling", random: "Random", heat: "Heat map", heights: "Heights" };
const LABELS = {
  tiling: "Drawing a random tiling",
  heat: "Finding each domino's chance",
  heights: "Finding the heights",
};
const SAVED: [label: string, format: SavedFormat, file: string][] = [
  ["PNG", "png", "dominoes.png"],
  ["SVG", "svg", "dominoes.svg"],
  ["PDF", "pdf", "dominoes.pdf"],
  ["Proof", "proof", "tiling.json"],
  ["Region", "region", "region.txt"],
];

export const dominoesPage = definePage({
  path: "dominoes",
  title: "Dominoes",
  tab: { label: "Dominoes", icon: "dominoes" },
  keys,
  check: (state) => ask("domino.check", questionOf(state)),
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
      else change({ region, at, numbers: isNumbered(latest.current) ? "yes" : "no" });
    };
    const undoOnKey = (event: KeyboardEvent) => {
      const isTyping = (event.target as Element).matches("input:not([type]), textarea");
      if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping) undo();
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
  const isPlain = isPainting || (state.view === "tiling" && !state.seed);
  const needs = isPlain ? ["region"] : ["region", "seed", "horizontal", "vertical"];
  const [viewing, blocked] = [
    isPlain ? plainViewing(region) : viewingOf(state),
    !isPainting && isBlocked(...needs),
  ];
  // The quick tiling shows the region, faintly, while any other view is on its way.
  const plain = useTask("domino.view", plainViewing(region), { waits: isPainting });
  const other = useTask("domino.view", isPlain || blocked ? null : viewing);
  const task = isPlain ? plain : other;
  const answer = blocked ? undefined : task.answer;
  const [drawn, numbered] = [answer ?? plain.answer ?? plain.earlier?.answer, isNumbered(state)];
  const drawnRegion =
    answer || plain.answer ? region : (plain.earlier?.question.question.region ?? region);
  const picture = useMemo(() => drawn && { ...drawn, isNumbered: numbered }, [drawn, numbered]);
  useLayoutEffect(() => board.show(picture, drawnRegion), [board, picture, drawnRegion]);
  const saving = useSaving("domino.save");

  const chooseView = (view: keyof typeof VIEWS) => {
    if (view === "random") return change({ view: "tiling", seed: state.seed || randomSeed() });
    return change(view === "tiling" ? { view, seed: "" } : { view });
  };
  const view = state.view === "tiling" && state.seed ? "random" : state.view;
  return (
    <div class="workspace">
      <div class="stage">
        <div class="bar">
          <Segments label="View" faces={VIEWS} value={view} onChoose={chooseView} />
        </div>
        <div class={answer ? "view" : "view stale"}>
          <div ref={mounting(board.viewport.canvas)} />
          <Status task={task} label={isPlain ? "Tiling" : LABELS[state.view]} />
        </div>
        <div class="bar">
          <div class="zoom">
            <Segments
              label="Tool"
              faces={{ paint: "Paint", move: "Move" }}
              value={tool}
              onChoose={setTool}
            />
            <IconButton icon="undo" label="Undo" onPress={undo} />
          </div>
          <Hint>{HOW}</Hint>
          <ZoomButtons viewport={board.viewport} />
        </div>
      </div>
      <div class="panel">
        <section>
          <h1>Dominoes</h1>
          <div class="stack answer" role="status">
            {answer && <Verdict shown={answer} isRandom={viewing.seed !== null} />}
            <Blocked by={["horizontal", "vertical", ...needs]} />
          </div>
          {state.seed && state.view !== "heat" && (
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
          <Counter state={state} change={change} isPainting={isPainting} />
          <p class="hint narrow-only">{HOW}</p>
        </section>
        <Sources
          region={state.region}
          start={(region) => change({ region, at: "", numbers: "no" })}
        />
        <Weights state={state} change={change} />
        <Section title="Save">
          <Chips label="Save as">
            {SAVED.map(([label, format, name]) => (
              <Button
                key={label}
                disabled={blocked || Boolean(task.failure || task.ended)}
                onPress={() => saving.save(name, [viewing, format])}
              >
                {label}
              </Button>
            ))}
          </Chips>
          <Status task={saving.task} label="Saving" />
        </Section>
      </div>
    </div>
  );
}
