// Where a region starts from: a board, the contest's board, a diamond, or a file.

import { type Key, matching, requireValid, whole } from "../app/address";
import { button, checkbox, chips, field, folded, hint, row, section } from "../ui/controls";
import { div, fill, sentence } from "../ui/dom";
import { admitFile, fileButton } from "../ui/files";
import { attempt, notify } from "../ui/notice";
import { Task } from "../ui/task";

const STARTS = [
  ["Board", "8x8"],
  ["Contest", "contest-7-17-25-40"],
  ["Diamond", "aztec-24"],
  ["Blank", "blank"],
] as const;
const SIDE = whole("1", 1n, 2n ** 32n - 1n);
const SKIPPED = whole("", 0n, 2n ** 31n);
const CONTEST = matching("7 17 25 40", /^\d+([\s,]+\d+){3}$/, "four numbers, such as 7 17 25 40");

function isValid(name: string, key: Key, value: string): boolean {
  return attempt(() => requireValid(name, key, value)) !== undefined;
}

export function sources(start: (region: string) => boolean, closed: AbortSignal) {
  const numeric = { numeric: true };
  const startBoard = (): boolean => {
    const [width, height] = [columns.input.value.trim(), rows.input.value.trim()];
    const isSize = isValid("columns", SIDE, width) && isValid("rows", SIDE, height);
    return isSize && start(`${width}x${height}`);
  };
  const columns = field("Columns", startBoard, numeric);
  const rows = field("Rows", startBoard, numeric);
  const order = field(
    "Order of the diamond",
    (text) => isValid("the order", SIDE, text) && start(`aztec-${text}`),
    numeric,
  );
  const cuts = field(
    "The side, and the three cut cells",
    (text) =>
      isValid("the board", CONTEST, text) && start(`contest-${text.replace(/[\s,]+/g, "-")}`),
  );
  const [board, notes] = [row(columns, rows), div("stack")];
  const files = fileReader(closed, (region, notices) => {
    if (start(region)) fill(notes, ...notices.map((notice) => hint(sentence(notice))));
  });
  let shown = "";

  function show(region: string): void {
    if (region === shown) return;
    shown = region;
    fill(notes);
    const [kind = "", ...numbers] = region.split("-", 5);
    const [width = "", height] = kind.split("x");
    board.hidden = height === undefined;
    order.element.hidden = kind !== "aztec";
    cuts.element.hidden = kind !== "contest";
    columns.show(width);
    rows.show(height ?? "");
    order.show(kind === "aztec" ? numbers.join("") : "");
    cuts.show(kind === "contest" ? numbers.join(" ") : "");
  }

  const starts = STARTS.map(([label, region]) => button(label, () => start(region)));
  const element = section(
    "Start from",
    chips("Regions to start from", ...starts),
    board,
    order,
    cuts,
    fileButton("Open a file", files.open),
    notes,
    ...files.elements,
  );
  return { element, show, open: files.open };
}

function fileReader(closed: AbortSignal, use: (region: string, notices: string[]) => void) {
  const task = new Task(closed);
  let last: File | undefined;
  const again = () => !last || open(last);
  const cell = field("Cell marks (--cell)", again);
  const block = field("Pixels a cell (--block)", again, { numeric: true });
  const skipRows = field("--skip-rows", again, { numeric: true });
  const skipColumns = field("--skip-columns", again, { numeric: true });
  const threshold = field("Darker than (--threshold)", again, { numeric: true });
  const switches = { asIs: false, invert: false };
  const toggle = (label: string, key: keyof typeof switches) =>
    checkbox(label, (isOn) => {
      switches[key] = isOn;
      return again();
    });

  function open(file: File): boolean {
    const numbers = [block, threshold, skipRows, skipColumns].map(({ input }) =>
      input.value.trim(),
    );
    const [side = "", level = "", rows = "", columns = ""] = numbers;
    const isReady =
      admitFile(file, "gridproof domino tile") &&
      isValid("--block", whole("", 1n, 2n ** 31n), side) &&
      isValid("--threshold", whole("", 0n, 255n), level) &&
      isValid("--skip-rows", SKIPPED, rows) &&
      isValid("--skip-columns", SKIPPED, columns);
    if (!isReady) return false;
    last = file;
    task.run("Reading the file", {
      job: "region.read",
      question: {
        name: file.name,
        cell: cell.input.value || null,
        block: Number(side) || null,
        threshold: level ? Number(level) : null,
        ...switches,
        skipRows: Number(rows),
        skipColumns: Number(columns),
      },
      file,
      onAnswer: ([region, notices]) => use(region, notices),
      onFailure: (failure) => {
        options.open ||= / --[a-z]/.test(failure.message);
        notify(failure, "That file can't be opened.");
      },
    });
    return true;
  }

  const options = folded(
    "How files are read",
    hint(
      "Drop a text drawing, a CSV table, an .npy array, a PNG or PBM picture, or a saved tiling on the page.",
    ),
    row(cell, skipRows, skipColumns),
    toggle("Leave nothing out (--as-is)", "asIs"),
    row(block, threshold),
    toggle("The other pixels (--invert)", "invert"),
  );
  return { elements: [task, options], open };
}
