// A spiral at any zoom: close up as a ribbon of numbered cells, and from afar as bands of rings.

import { ask } from "../engine/direct";
import type { SpiralForm } from "../engine/jobs";
import { clamp, type View } from "../ui/camera";
import { channels, colour, font } from "../ui/colours";
import type { Pen } from "../ui/surface";

const LEAST_SIDE_OF_RIBBON = 7;
const MOST_CELLS_OF_RIBBON = 3000;
const LEAST_BAND_PIXELS = 7;
const LEAST_FONT_PIXELS = 7.5;

export function drawSpiral(pen: Pen, view: View, form: SpiralForm): void {
  const cells = Math.min(view.squaresInSight, form.side ** 2);
  if (view.scale >= LEAST_SIDE_OF_RIBBON && cells <= MOST_CELLS_OF_RIBBON)
    drawRibbon(pen, view, form);
  else drawBands(pen, view, form);
}

/** Colours from the first number to the last. Every other ring is a little paler. */
function ramp(form: SpiralForm): (value: bigint, ring: number) => string {
  const stops = [1, 2, 3, 4].map((stop) => channels(`spiral-${stop}`));
  const paper = channels("stage");
  return (value, ring) => {
    // By the distance from the middle, or the middle's colours would be crowded.
    const share = Number(value) / form.side ** 2;
    const place = 3 * (form.outward ? Math.sqrt(share) : 1 - Math.sqrt(1 - share));
    const stop = Math.min(2, Math.floor(place));
    const mix = (a = 0, b = 0, part = 0) => a + (b - a) * part;
    const channel = (index: number) => {
      const full = mix(stops[stop]?.[index], stops[stop + 1]?.[index], place - stop);
      return Math.round(mix(full, paper[index], ring % 2 ? 0.3 : 0));
    };
    return `rgb(${channel(0)} ${channel(1)} ${channel(2)})`;
  };
}

/** The numbers in these columns and rows, both from 0 at the top left. */
function numbers(form: SpiralForm, columns: number[], rows: number[]): BigUint64Array {
  const [xs, ys] = [columns.map((column) => column + 1), rows.map((row) => form.side - row)];
  return new BigUint64Array(ask("spiral.cells", { form, xs, ys }));
}

function counting([first, end]: [number, number]): number[] {
  return Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index);
}

function ringOf(column: number, row: number, side: number): number {
  return Math.min(column, row, side - 1 - column, side - 1 - row);
}

function drawRibbon(pen: Pen, view: View, form: SpiralForm): void {
  const [columns, rows] = [counting(view.columns(form.side)), counting(view.rows(form.side))];
  const [values, shade, side] = [numbers(form, columns, rows), ramp(form), view.scale];
  const follows = (a: bigint, b: bigint | undefined) => b === a + 1n || b === a - 1n;
  const each = (
    visit: (value: bigint, x: number, y: number, index: number, ring: number) => void,
  ) =>
    values.forEach((value, index) => {
      const column = columns[index % columns.length] ?? 0;
      const row = rows[Math.floor(index / columns.length)] ?? 0;
      visit(value, view.x(column), view.y(row), index, ringOf(column, row, form.side));
    });

  const [gap, inner] = [0.055 * side, 0.89 * side];
  each((value, x, y, index, ring) => {
    const at = index % columns.length;
    const west = at > 0 && follows(value, values[index - 1]);
    const east = at + 1 < columns.length && follows(value, values[index + 1]);
    const north = follows(value, values[index - columns.length]);
    const south = follows(value, values[index + columns.length]);
    pen.fillStyle = shade(value, ring);
    if (!(west && east) && !(north && south)) {
      const round = (isJoined: boolean) => (isJoined ? 0 : 0.16 * side);
      const corners = [north || west, north || east, south || east, south || west].map(round);
      pen.beginPath();
      pen.roundRect(x + gap, y + gap, inner, inner, corners);
      pen.fill();
    }
    // Each arm reaches a pixel under the next cell, which hides the seam.
    if (west) pen.fillRect(x, y + gap, side / 2 + 1, inner);
    if (east) pen.fillRect(x + side / 2, y + gap, side / 2 + 1, inner);
    if (north) pen.fillRect(x + gap, y, inner, side / 2 + 1);
    if (south) pen.fillRect(x + gap, y + side / 2, inner, side / 2 + 1);
  });

  const digits = values.reduce((most, value) => Math.max(most, String(value).length), 1);
  const lines = digits <= 5 ? 1 : digits <= 12 ? 2 : 3;
  const perLine = Math.ceil(digits / lines);
  const size = side * Math.min(0.36, 1.2 / perLine);
  if (size < LEAST_FONT_PIXELS) return;
  [pen.font, pen.fillStyle] = [font(size), colour("ink")];
  const split = new RegExp(`.{1,${perLine}}(?=(.{${perLine}})*$)`, "g");
  each((value, x, y) => {
    const parts = String(value).match(split) ?? [];
    parts.forEach((part, line) => {
      const down = (line - (parts.length - 1) / 2) * 1.08 * size;
      pen.fillText(part, x + side / 2, y + 0.52 * side + down);
    });
  });
}

function drawBands(pen: Pen, view: View, form: SpiralForm): void {
  const { side } = form;
  const [[left, right], [top, bottom]] = [view.columns(side), view.rows(side)];
  if (left === right || top === bottom) return;
  const width = 2 ** Math.max(0, Math.ceil(Math.log2(LEAST_BAND_PIXELS / view.scale)));
  const middle = Math.floor((side - 1) / 2);
  const outermost = Math.min(left, top, side - right, side - bottom);
  const innermost = ringOf(clamp(middle, left, right - 1), clamp(middle, top, bottom - 1), side);
  const bands = counting([Math.floor(outermost / width), Math.floor(innermost / width) + 1]);
  const firstRings = bands.map((band) => band * width);
  const [values, shade] = [numbers(form, firstRings, [middle]), ramp(form)];
  // A canvas can't place what lies billions of pixels away.
  const x = (column: number) => Math.round(clamp(view.x(column), 0, view.width));
  const y = (row: number) => Math.round(clamp(view.y(row), 0, view.height));
  const box = (x0: number, y0: number, x1: number, y1: number) =>
    pen.fillRect(x(x0), y(y0), x(x1) - x(x0), y(y1) - y(y0));
  bands.forEach((band, index) => {
    const [from, to] = [band * width, Math.min((band + 1) * width, side / 2)];
    pen.fillStyle = shade(values[index] ?? 1n, band);
    box(from, from, side - from, to);
    box(from, side - to, side - from, side - from);
    box(from, to, to, side - to);
    box(side - to, to, side - from, side - to);
  });
}
