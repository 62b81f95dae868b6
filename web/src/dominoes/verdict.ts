// What the picture shows, in words and as a legend.

import type { DominoView, Shading } from "../engine/jobs";
import { hint } from "../ui/controls";
import { type Child, div, h } from "../ui/dom";
import { inkColour } from "./close-up";
import { Cover, KINDS } from "./squares";

const FLOAT = "Drawn in floating point, as with --float: each choice is right to 1e-9.";

export function describe(shown: DominoView, isRandom: boolean): Child[] {
  if (new Uint8Array(shown.squares).every((square) => square === Cover.gap)) {
    return [h("p", { class: "verdict" }, "No cells yet."), hint("Paint some on the paper.")];
  }
  const verdict = h("p", { class: shown.reason ? "verdict bad" : "verdict" }, shown.verdict);
  if (shown.reason) {
    const keys = [
      key("obstruction", "too many"),
      key("neighbour", "their neighbours"),
      key("bare", "uncovered"),
    ];
    return [verdict, h("p", {}, shown.reason), h("p", { class: "legend" }, ...keys)];
  }
  const float = shown.isFloat && hint(FLOAT);
  const { shading } = shown;
  if (!shading) {
    const words = isRandom
      ? "This one was drawn at random from them all."
      : "Flat and upright dominoes each take two colours, by where they lie on a chessboard.";
    const keys = KINDS.map((kind) => key(kind, kind));
    return [verdict, h("p", {}, words), h("p", { class: "legend" }, ...keys), float];
  }
  const closer =
    shading.view === "heat"
      ? "Close up, each domino's chance stands between its two cells."
      : "Close up, each corner shows its height.";
  return [verdict, h("p", {}, shading.caption), colourBar(shading), hint(closer), float];
}

function key(look: string, label: string): HTMLElement {
  return h("span", {}, h("i", { class: `swatch ${look}` }), label);
}

function colourBar(shading: Shading): HTMLElement {
  const { ticks } = shading;
  const ramp = div("ramp");
  const stops = shading.bar.map((ink) => inkColour(shading, ink));
  ramp.style.background = `linear-gradient(to right, ${stops.join(",")})`;
  const middle = ticks.length % 2 === 1 ? ticks[ticks.length >> 1] : undefined;
  const numbers = [ticks[0], middle, ticks.at(-1)].map((tick) => tick && h("span", {}, tick));
  return div("colour-bar", ramp, ...numbers);
}
