import { requireValid, whole } from "../app/address";
import { type Change, definePage, type Screen } from "../app/page";
import { ask } from "../engine/direct";
import { Failure } from "../engine/failure";
import { copyButton } from "../ui/clipboard";
import { button, checkbox, chips, field, form, hint, row, section } from "../ui/controls";
import { div, fill, h } from "../ui/dom";
import { attempt } from "../ui/notice";
import { formPicker } from "./forms";
import { spiralMap } from "./map";
import { formOf, keys, LARGEST_SIDE, type State, windowOf } from "./state";

const HOW = "Scroll or pinch to zoom. With Select, drag out a window.";
const MOST_CELLS_PREVIEWED = 900;
const SIDES: [string, number][] = [
  ["5", 5],
  ["101", 101],
  ["A million", 1e6],
  ["2³² − 1", LARGEST_SIDE],
];

export const spiralPage = definePage({
  path: "spiral",
  title: "Spiral",
  tab: { label: "Spiral", icon: "spiral" },
  keys,
  check(state) {
    const [form, { xs, ys }] = [formOf(state), windowOf(state)];
    ask("spiral.at", [form, xs[0], ys[0]]);
    ask("spiral.at", [form, xs[1], ys[1]]);
    if (xs[0] > xs[1] || ys[0] > ys[1]) throw new Failure("the window ends before it starts");
  },
  create,
});

function create(change: Change<State>, closed: AbortSignal): Screen<State> {
  let state: State;
  const map = spiralMap(change, closed);
  const numeric = { numeric: true };
  const words = h("div", { class: "stack", role: "status" });

  const resize = (side: string) => change({ side, x: "", y: "", at: "" });
  const side = field("Side", resize, numeric);
  const forms = formPicker(change);
  const outward = checkbox("Count from the middle, as Ulam did", (isOn) =>
    change({ outward: isOn ? "yes" : "no" }),
  );

  const column = field("Column x", () => true, numeric);
  const line = field("Row y", () => true, numeric);
  const number = field("Number", () => true, numeric);
  const goToCell = () => {
    const within = whole("1", 1n, BigInt(state.side));
    const x = requireValid("x", within, column.input.value.trim());
    map.visit(Number(x), Number(requireValid("y", within, line.input.value.trim())));
  };
  const findNumber = () => map.visit(...ask("spiral.find", [formOf(state), number.input.value]));

  const columns = field("Columns", (x) => change({ x }), { placeholder: "all, or 2..4" });
  const rows = field("Rows", (y) => change({ y }), { placeholder: "all, or 2..3" });
  const preview = h("pre", { tabindex: "0", role: "group", "aria-label": "The window as text" });
  const windowText = () =>
    new TextDecoder().decode(ask("spiral.window", { form: formOf(state), ...windowOf(state) }));

  function show(next: State): void {
    state = next;
    map.show(next);
    side.show(next.side);
    forms.show(`${next.heading} ${next.turn}`);
    outward.show(next.outward === "yes");
    columns.show(next.x);
    rows.show(next.y);
    const { xs, ys } = windowOf(next);
    const cells = (xs[1] - xs[0] + 1) * (ys[1] - ys[0] + 1);
    preview.hidden = cells > MOST_CELLS_PREVIEWED;
    if (!preview.hidden) preview.textContent = windowText();
    let headline = `1 to ${BigInt(next.side) ** 2n}`;
    let detail = "Choose a cell to read its number.";
    if (cells === 1) {
      headline = windowText().trim();
      detail = `is in column ${xs[0]} and row ${ys[0]}, from the south-west.`;
    } else if (next.x || next.y) {
      headline = `A window of ${xs[1] - xs[0] + 1} × ${ys[1] - ys[0] + 1}`;
      detail = `Columns ${xs.join(" to ")} and rows ${ys.join(" to ")}, from the south-west.`;
    }
    fill(words, h("p", { class: "verdict" }, headline), h("p", {}, detail));
  }

  const element = div(
    "workspace",
    div(
      "stage",
      div("view", map.viewport.canvas),
      div("bar", map.tools, hint(HOW), map.viewport.buttons),
    ),
    div(
      "panel",
      h("section", {}, h("h1", {}, "Spiral"), words, h("p", { class: "hint narrow-only" }, HOW)),
      section(
        "The square",
        side,
        chips("Sides to try", ...SIDES.map(([label, n]) => button(label, () => resize(`${n}`)))),
        forms,
        outward,
      ),
      section(
        "Go to",
        form("Go", () => attempt(goToCell), column, line),
        form("Find", () => attempt(findNumber), number),
      ),
      section(
        "Window",
        row(columns, rows),
        copyButton("Copy the window", () => attempt(windowText)),
        preview,
      ),
    ),
  );
  return { element, show };
}
