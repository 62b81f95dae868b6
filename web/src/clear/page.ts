import { choice, matching, type StateOf, text } from "../app/address";
import { type Change, definePage, type Screen } from "../app/page";
import { ask } from "../engine/direct";
import type { Clear, ClearChance } from "../engine/jobs";
import { button, checkbox, chips, field, hint, options, section } from "../ui/controls";
import { div, fill, grouped, h } from "../ui/dom";
import { admitFile, fileButton } from "../ui/files";
import { notify } from "../ui/notice";
import { Task } from "../ui/task";
import { gallery } from "../ui/wells";
import { fieldPainter } from "./painter";

const EMPTY_ROW = "__________";
const MOST_LINES = 8;
const PATTERNS =
  "T is that piece, [SZ] is one of these, and * is any. *p4 is four different pieces in every order. For one queue, such as TIOS, the moves are shown.";

const keys = {
  field: matching(
    "XXXXX____X/XXXXXX___X/XXXXXXX__X/XXXXXX___X",
    /^[X_]{10}(\/[X_]{10}){0,7}$/,
    "up to 8 rows such as XXXX______, with / between them",
  ),
  queue: text("*p4"),
  moves: choice("srs", "slide", "drop"),
  hold: choice("yes", "no"),
};
type State = StateOf<typeof keys>;

function questionOf({ field, queue, moves, hold }: State): Clear {
  const rows = field.split("/");
  const play = { queue, moves, kicks: null, hold: hold === "yes" };
  return { field: rows.join("\n"), page: null, lines: rows.length, ...play };
}

export const clearPage = definePage({
  path: "clear",
  title: "Perfect clears",
  tab: { label: "Clears", icon: "clear" },
  keys,
  check: (state) => ask("clear.check", questionOf(state)),
  create,
});

function create(change: Change<State>, closed: AbortSignal): Screen<State> {
  const [task, reading] = [new Task(closed), new Task(closed)];
  const words = h("div", { class: "stack", role: "status" });
  const [found, failing] = [div("stack found"), div("stack")];
  let rows: string[] = [];
  let asked = "";

  const setRows = (next: string[]) => change({ field: next.join("/") });
  const painter = fieldPainter(setRows);
  const more = button("Add a line", () => setRows([EMPTY_ROW, ...rows]));
  const fewer = button("Remove a line", () => setRows(rows.slice(1)));
  const empty = button("Empty", () => setRows(rows.map(() => EMPTY_ROW)));

  function read(name: string, file: Blob): void {
    reading.run("Reading the field", {
      job: "clear.field",
      question: { name, lines: Number(lines.input.value) || null },
      file,
      onAnswer: setRows,
      onFailure: (failure) => notify(failure, "That field can't be read."),
    });
  }
  const open = (file: File) => admitFile(file, "gridproof tetris clear") && read(file.name, file);
  const readPasted = (pasted: string) => {
    if (pasted) read("the text", new Blob([pasted]));
    return true;
  };
  const paste = field("Paste a fumen, or rows", readPasted, { rows: 2, placeholder: "v115@…" });
  const setLines = (typed: string) => /^[1-8]?$/.test(typed) && readPasted(paste.input.value);
  const lines = field("Its lines to clear", setLines, { numeric: true, placeholder: "4" });
  paste.input.addEventListener("paste", () => setTimeout(() => readPasted(paste.input.value)));

  const queue = field("Queues", (pattern) => change({ queue: pattern }));
  const moves = options("Moves", { srs: "SRS", slide: "Slide", drop: "Drop" }, (chosen) =>
    change({ moves: chosen }),
  );
  const hold = checkbox("Hold", (isOn) => change({ hold: isOn ? "yes" : "no" }));

  function present(question: Clear, chance: ClearChance): void {
    const share = { value: chance.cleared, max: chance.queues, "aria-label": "The chance" };
    fill(words, h("p", { class: "verdict" }, chance.headline), h("progress", share));
    const count = chance.queues - chance.cleared;
    if (count > 0 && chance.queues > 1) {
      const title =
        count > chance.failing.length ? "The first queues that fail" : "Queues that fail";
      fill(failing, h("h2", {}, title), h("p", { class: "queues" }, chance.failing.join(" ")));
    }
    if (chance.steps) {
      fill(found, h("h2", {}, "The moves"), gallery(chance.steps));
    } else if (chance.cleared > 0) {
      task.run("Listing the solutions", {
        job: "clear.solutions",
        question,
        describe: (done) => `Listing the solutions: ${grouped(done)}`,
        onAnswer: ([count, fields]) => {
          const title = count === 1 ? "1 solution" : `${grouped(count)} solutions`;
          const cut = count > fields.length ? `These are the first ${fields.length}. ` : "";
          const order = hint(`${cut}Each shows the share of queues that can build it.`);
          fill(found, h("h2", {}, title), order, gallery(fields));
        },
      });
    }
  }

  function show(state: State): void {
    const question = questionOf(state);
    rows = state.field.split("/");
    painter.show(rows);
    [more.disabled, fewer.disabled] = [rows.length === MOST_LINES, rows.length === 1];
    queue.show(state.queue);
    moves.show(state.moves);
    hold.show(state.hold === "yes");
    if (JSON.stringify(question) === asked) return;
    asked = JSON.stringify(question);
    for (const stale of [words, found, failing]) fill(stale);
    const onAnswer = (chance: ClearChance) => present(question, chance);
    task.run("Trying the queues", { job: "clear.chance", question, onAnswer });
  }

  const element = div(
    "workspace",
    div(
      "stage sheet",
      div(
        "lead",
        div("stack", painter, chips("Lines", more, fewer, empty)),
        div("stack", words, task, failing),
      ),
      found,
    ),
    div(
      "panel",
      h(
        "section",
        {},
        h("h1", {}, "Perfect clears"),
        h("p", {}, "Paint a field. How often can the next pieces fill it, and leave nothing?"),
      ),
      section("Pieces", queue, hint(PATTERNS), moves, hold),
      section("Field", paste, lines, fileButton("Open a file", open), reading),
    ),
  );
  return { element, show, open };
}
