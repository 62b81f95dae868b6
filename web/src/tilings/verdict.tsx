// What the picture shows, in words and as a legend.

import type { Shading, TilingView } from "../engine/jobs";
import { inkColour } from "../ui/colours";
import { Hint } from "../ui/controls";
import { KINDS } from "./squares";

const FLOAT = "Drawn in floating point, as with --float: each choice is right to 1e-9.";
const CLOSER: Record<string, string> = {
  heat: "each domino's chance stands between its two cells",
  heights: "each corner shows its height",
};

export function Verdict({ shown, isRandom }: { shown: TilingView; isRandom: boolean }) {
  if (shown.isEmpty) {
    return (
      <>
        <p class="verdict">No cells yet.</p>
        <Hint>Paint some on the paper.</Hint>
      </>
    );
  }
  const { verdict, reason, shading, mosaic } = shown;
  if (!verdict) return null;
  const words = isRandom
    ? "This one was drawn at random from them all."
    : !mosaic &&
      "Flat and upright dominoes each take two colours, by where they lie on a chessboard.";
  const keys = reason
    ? { obstruction: "too many", neighbour: "their neighbours", bare: "uncovered" }
    : Object.fromEntries(KINDS.map((kind) => [kind, kind]));
  const key = ([look, label]: [string, string]) => (
    <span key={look}>
      <i class={`swatch ${look}`} />
      {label}
    </span>
  );
  return (
    <>
      <p class={reason ? "verdict bad" : "verdict"}>{verdict}</p>
      <p>{reason ?? shading?.caption ?? words}</p>
      {shading && <ColourBar shading={shading} />}
      {shading && !mosaic && <Hint>Close up, {CLOSER[shading.view]}.</Hint>}
      {!shading && !mosaic && <p class="legend">{Object.entries(keys).map(key)}</p>}
      {shown.isFloat && <Hint>{FLOAT}</Hint>}
    </>
  );
}

function ColourBar({ shading }: { shading: Shading }) {
  const { ticks, bar } = shading;
  const background = `linear-gradient(to right, ${bar.map((ink) => inkColour(shading, ink))})`;
  const middle = ticks.length % 2 === 1 ? ticks[ticks.length >> 1] : undefined;
  return (
    <div class="colour-bar">
      <div class="ramp" style={{ background }} />
      <span>{ticks[0]}</span>
      {middle && <span>{middle}</span>}
      <span>{ticks.at(-1)}</span>
    </div>
  );
}
