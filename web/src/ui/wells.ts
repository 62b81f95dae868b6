// Tetris wells as pictures.

import type { CaptionedField } from "../engine/jobs";
import { h, svg } from "./dom";

const LOOKS: Record<string, string> = {
  ".": "empty",
  "#": "filled",
  "@": "new",
  "*": "landing",
  "!": "blocked",
};

/** Rows from the top. A tetromino's letter has its usual colour, and a space is nothing. With a
 * `height`, so many rows get walls. */
export function wellPicture(rows: string[], label?: string, height?: number): SVGElement {
  const squares = rows.flatMap((marks, y) =>
    [...marks].map((mark, x) => {
      const look = LOOKS[mark] ?? `piece-${mark}`;
      const place = { x: x + 0.05, y: y + 0.05, width: 0.9, height: 0.9, rx: 0.14 };
      return mark !== " " && svg("rect", { ...place, class: look });
    }),
  );
  const [width, margin] = [rows[0]?.length ?? 0, height ? 0.2 : 0];
  const viewBox = `${-margin} 0 ${width + 2 * margin} ${rows.length + margin}`;
  const around = `M-.1 ${rows.length - (height ?? 0)}V${rows.length + 0.1}H${width + 0.1}v-${height}.1`;
  const walls = height ? svg("path", { class: "walls", d: around }) : null;
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg("svg", { class: "well", viewBox, ...meaning }, walls, ...squares);
}

export function gallery(fields: CaptionedField[], look = ""): HTMLElement {
  const figure = ([caption, rows]: CaptionedField) =>
    h("li", {}, wellPicture(rows, `Rows from the top: ${rows.join(", ")}`), h("span", {}, caption));
  return h("ol", { class: `gallery ${look}` }, ...fields.map(figure));
}
