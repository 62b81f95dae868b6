import { randomSeed } from "../app/address";
import { type Change, definePage, type Screen } from "../app/page";
import { ask } from "../engine/direct";
import type { DominoView, SavedFormat, Viewing } from "../engine/jobs";
import { button, chips, field, hint, row, section, segments } from "../ui/controls";
import { div, fill, h } from "../ui/dom";
import { download } from "../ui/files";
import { icon } from "../ui/icons";
import { Task } from "../ui/task";
import { Board } from "./board";
import { counter } from "./counter";
import { sources } from "./sources";
import { keys, plainViewing, questionOf, type State, viewingOf } from "./state";
import { describe } from "./verdict";
import { weights } from "./weights";

const HOW = "Drag from a gap to add cells, or from a cell to remove them. Back undoes a stroke.";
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
  create,
});

function create(change: Change<State>, closed: AbortSignal): Screen<State> {
  const [task, saving] = [new Task(closed), new Task(closed)];
  const words = h("div", { class: "stack answer", role: "status" });
  let state: State;
  let asked = "";
  /** What is on the screen, which lags behind the state. */
  let onScreen: Viewing | undefined;

  const board = new Board(
    {
      onDraft(region) {
        count.forget();
        // The first draft takes the place of any long work. The later ones queue.
        request("Tiling", plainViewing(region), asked === "");
        asked = "";
      },
      onStroke: (region, at) =>
        change({ region, at }, region === state.region ? "adjustment" : "step"),
      onMoved: (at) => change({ at }, "adjustment"),
    },
    closed,
  );

  function request(label: string, viewing: Viewing, waits = false, then?: () => void): void {
    const draw = board.expect();
    const onAnswer = (shown: DominoView) => {
      onScreen = viewing;
      draw(shown);
      fill(words, ...describe(shown, viewing.seed !== null));
      if (!task.isBusy) then?.();
    };
    task.run(label, { job: "domino.view", question: viewing, waits, onAnswer });
  }

  function show(next: State): void {
    state = next;
    board.setRegion(next.region);
    board.viewport.show(next.at);
    views.show(next.view === "tiling" && next.seed ? "random" : next.view);
    seed.show(next.seed);
    seedRow.hidden = !next.seed || next.view === "heat";
    start.show(next.region);
    tables.show(next);
    count.show(next);
    const viewing = viewingOf(next);
    if (JSON.stringify(viewing) === asked) return;
    asked = JSON.stringify(viewing);
    const isPlain = next.view === "tiling" && !next.seed;
    const finish = () => request(isPlain ? "Tiling" : LABELS[next.view], viewing);
    // A new region gets its quick tiling first, which stays if the rest is refused or stopped.
    if (isPlain || onScreen?.question.region === next.region) finish();
    else request("Tiling", plainViewing(next.region), false, finish);
  }

  const views = segments(
    "View",
    { tiling: "Tiling", random: "Random", heat: "Heat map", heights: "Heights" },
    (view) => {
      if (view === "random") return change({ view: "tiling", seed: state.seed || randomSeed() });
      return change(view === "tiling" ? { view, seed: "" } : { view });
    },
  );
  const seed = field("Seed", (text) => change({ seed: text }), { numeric: true });
  const another = button([icon("shuffle"), "Another"], () => change({ seed: randomSeed() }));
  const seedRow = row(seed, another);
  const count = counter(change, closed);
  const start = sources((region) => change({ region, at: "" }), closed);
  const tables = weights(change);

  const save = (format: SavedFormat, name: string) => {
    if (!onScreen) return;
    // The worker that found the view still has it.
    (task.isBusy ? saving : task).run("Saving", {
      job: "domino.save",
      question: [onScreen, format],
      onAnswer: (file) => download(name, file),
    });
  };
  const saveButtons = SAVED.map(([label, format, name]) => button(label, () => save(format, name)));

  const element = div(
    "workspace",
    div(
      "stage",
      div("bar", views),
      div("view", board.viewport.canvas, task),
      div("bar", board.tools, hint(HOW), board.viewport.buttons),
    ),
    div(
      "panel",
      h(
        "section",
        {},
        h("h1", {}, "Dominoes"),
        words,
        seedRow,
        count,
        h("p", { class: "hint narrow-only" }, HOW),
      ),
      start,
      tables,
      section("Save", chips("Save as", ...saveButtons), saving),
    ),
  );
  return { element, show, open: start.open };
}
