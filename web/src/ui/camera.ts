// Which part of a grid is on the screen. Squares are measured from the grid's top left corner.

import { matching } from "../app/address";
import type { Pair } from "../engine/jobs";

/** The middle of the view, and the squares across its shorter side. */
export interface Camera {
  x: number;
  y: number;
  span: number;
}

const NUMBER = String.raw`\d{1,11}(\.\d{1,9})?`;

/** Without it, the whole grid is shown. */
export const cameraKey = matching(
  "",
  new RegExp(`^-?${NUMBER},-?${NUMBER},${NUMBER}$`),
  "a place and a width, such as 4,4,10",
);

export function readCamera(text: string): Camera | undefined {
  const [x = 0, y = 0, span = 0] = text.split(",").map(Number);
  return text ? { x, y, span } : undefined;
}

export function writeCamera(camera: Camera | undefined): string {
  const parts = camera ? [camera.x, camera.y, camera.span] : [];
  return parts.map((part) => Number(part.toFixed(2))).join(",");
}

/** A camera on a canvas of so many CSS pixels. */
export class View {
  /** Pixels along a square's side. */
  readonly scale: number;
  readonly left: number;
  readonly top: number;

  constructor(
    camera: Camera,
    readonly width: number,
    readonly height: number,
  ) {
    this.scale = Math.max(1, Math.min(width, height)) / camera.span;
    this.left = camera.x - width / 2 / this.scale;
    this.top = camera.y - height / 2 / this.scale;
  }

  x(column: number): number {
    return (column - this.left) * this.scale;
  }

  y(row: number): number {
    return (row - this.top) * this.scale;
  }

  place([x, y]: Pair): Pair {
    return [this.left + x / this.scale, this.top + y / this.scale];
  }

  /** The first column in sight and the one after the last, of so many, with one to spare on each side. */
  columns(count: number, step = 1): Pair {
    return within(this.left / step, this.width / this.scale / step, count);
  }

  rows(count: number, step = 1): Pair {
    return within(this.top / step, this.height / this.scale / step, count);
  }

  get squaresInSight(): number {
    return (this.width * this.height) / this.scale ** 2;
  }
}

function within(start: number, length: number, count: number): Pair {
  return [clamp(Math.floor(start) - 1, 0, count), clamp(Math.ceil(start + length) + 1, 0, count)];
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function fitted([columns, rows]: Pair, width: number, height: number): Camera {
  const room = (squares: number) => squares + Math.max(1.2, 0.06 * squares);
  const scale = Math.min(width / room(columns), height / room(rows));
  return { x: columns / 2, y: rows / 2, span: Math.min(width, height) / scale || 1 };
}

/** The squares that a straight stroke passes over. */
export function squaresBetween([x0, y0]: Pair, [x1, y1]: Pair): Pair[] {
  const steps = Math.ceil(4 * Math.hypot(x1 - x0, y1 - y0)) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => [
    Math.floor(x0 + ((x1 - x0) * step) / steps),
    Math.floor(y0 + ((y1 - y0) * step) / steps),
  ]);
}
