import type { Change } from "../app/page";
import { ask } from "../engine/direct";
import type { SpiralForm } from "../engine/jobs";
import { type Control, segments } from "../ui/controls";
import { svg } from "../ui/dom";
import type { State } from "./state";

const SIDE = 4;
const HEADINGS = ["east", "south", "west", "north"] as const;
const TURNS = ["right", "left"] as const;

/** The eight forms, each as its own walk on a small square. */
export function formPicker(change: Change<State>): Control {
  const forms = TURNS.flatMap((turn) => HEADINGS.map((heading) => ({ heading, turn })));
  const name = ({ heading, turn }: (typeof forms)[number]) => `${heading} ${turn}`;
  const face = (form: (typeof forms)[number]): [Node, string] => [
    walk({ ...form, side: SIDE, outward: false }),
    `Start ${form.heading}, turn ${form.turn}`,
  ];
  const faces = Object.fromEntries(forms.map((form) => [name(form), face(form)]));
  const choose = (chosen: string) => change(forms.find((form) => name(form) === chosen) ?? {});
  return segments("Form", faces, choose, "segments forms");
}

function walk(form: SpiralForm): SVGElement {
  const points = Array.from({ length: SIDE ** 2 }, (_, index) => {
    const [x, y] = ask("spiral.find", [form, String(index + 1)]);
    return [x, SIDE + 1 - y];
  });
  const [cx, cy] = points[0] ?? [];
  return svg(
    "svg",
    { viewBox: `0.4 0.4 ${SIDE + 0.2} ${SIDE + 0.2}`, "aria-hidden": "true" },
    svg("polyline", { points: points.join(" ") }),
    svg("circle", { cx, cy, r: 0.42 }),
  );
}
