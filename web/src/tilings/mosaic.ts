// Polyominoes and lozenges close up: coloured cells, with a line wherever two pieces meet.

import type { MosaicView, Pair, TilingView } from "../engine/jobs";
import type { View } from "../ui/camera";
import { colour, DARK, font, inkChannels, inkColour } from "../ui/colours";
import type { Pen } from "../ui/surface";

// The pixels along a cell's side from which each detail is drawn.
const MESH = 10;
const NUMBERS = 12;

/** From a cell to the next, along a row and down a column. A triangle is two steps wide. */
export function stepsOf(isTriangular: boolean): Pair {
  return isTriangular ? [0.5, Math.sqrt(3) / 2] : [1, 1];
}

export function drawMosaic(pen: Pen, view: View, shown: TilingView, mosaic: MosaicView): void {
  const { width, shading } = shown;
  const [across, down] = stepsOf(mosaic.pointsUp !== null);
  const inks = new Uint8Array((shading ?? mosaic).inks);
  const joints = new Uint8Array(shading ? new ArrayBuffer(0) : mosaic.joints);
  const numbers = new BigInt64Array(view.scale < NUMBERS ? new ArrayBuffer(0) : mosaic.numbers);
  const [[left, right], [top, bottom]] = [
    view.columns(width, across),
    view.rows(shown.height, down),
  ];
  const [fills, borders, labels] = [[] as Path2D[], new Path2D(), [] as [number, Pair][]];
  for (let row = top; row < bottom; row++) {
    const [y0, y1] = [view.y(row * down), view.y((row + 1) * down)];
    for (let column = left; column < right; column++) {
      const [index, x] = [row * width + column, view.x(column * across)];
      const ink = inks[index];
      if (!ink) continue;
      // A triangle is a square whose top or bottom has shrunk to its middle.
      const isUp = mosaic.pointsUp === null ? null : mosaic.pointsUp === ((row + column) % 2 === 0);
      const above = isUp === true ? view.scale / 2 : 0;
      const below = isUp === false ? view.scale / 2 : 0;
      const corners: Pair[] = [
        [x + above, y0],
        [x + view.scale - above, y0],
        [x + view.scale - below, y1],
        [x + below, y1],
      ];
      const joined = [
        (joints[index - width] ?? 0) & 2,
        (joints[index] ?? 0) & 1,
        (joints[index] ?? 0) & 2,
        (joints[index - 1] ?? 0) & 1,
      ];
      fills[ink] ??= new Path2D();
      for (const path of [fills[ink], borders]) path.moveTo(x + below, y1);
      for (const [side, corner] of corners.entries()) {
        fills[ink].lineTo(...corner);
        borders[joined.at(side - 1) ? "moveTo" : "lineTo"](...corner);
      }
      if (numbers.length > 0) labels.push([index, [x + view.scale / 2, (y0 + y1) / 2]]);
    }
  }
  pen.lineWidth = 1;
  fills.forEach((path, ink) => {
    pen.fillStyle = pen.strokeStyle = inkColour(mosaic, ink);
    pen.fill(path);
    // Or the paper would show between two shades.
    if (shading) pen.stroke(path);
  });
  const hasPieces = joints.length > 0;
  [pen.strokeStyle, pen.lineCap] = [hasPieces ? DARK : colour("stage"), "round"];
  pen.lineWidth = Math.max(0.6, 0.045 * view.scale);
  if (hasPieces || (view.scale >= MESH && !shading)) pen.stroke(borders);
  for (const [index, place] of labels) {
    const text = `${numbers[index]}`;
    const [red = 0, green = 0, blue = 0] = inkChannels(mosaic, inks[index] ?? 0);
    pen.font = font(view.scale * Math.min(0.45, 1.3 / text.length));
    pen.fillStyle = 0.299 * red + 0.587 * green + 0.114 * blue < 128 ? "#fff" : DARK;
    pen.fillText(text.replace("-", "−"), ...place);
  }
}
