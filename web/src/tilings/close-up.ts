// The squares in sight, one by one, when they are large enough for joints, marks and numbers.

import type { Shading, TilingView } from "../engine/jobs";
import type { View } from "../ui/camera";
import { colour, DARK, font, inkColour } from "../ui/colours";
import type { Pen } from "../ui/surface";
import { Cover, coverOf, kindOf, NEIGHBOUR, OBSTRUCTION } from "./squares";

// The pixels along a square's side from which each detail is drawn.
const ROUND_CORNERS = 20;
const MARKS = 24;
const CELL_NUMBERS = 30;
const NUMBERS = 46;
// The most squares in sight for which a frame has time for each detail.
const MOST_ROUNDED = 1800;
const MOST_TAGGED = 600;

type Visit = (square: number, x: number, y: number, index: number) => void;

export class CloseUp {
  private readonly squares: Uint8Array;
  private readonly side: number;
  private readonly gap: number;
  private readonly inSight: number;

  constructor(
    private readonly pen: Pen,
    private readonly view: View,
    private readonly shown: TilingView,
  ) {
    this.squares = new Uint8Array(shown.squares);
    this.side = view.scale;
    this.gap = Math.max(0.5, 0.04 * view.scale);
    const [[left, right], [top, bottom]] = [view.columns(shown.width), view.rows(shown.height)];
    this.inSight = (right - left) * (bottom - top);
  }

  draw(): void {
    const { shown } = this;
    if (shown.shading?.view === "heat") this.heat(shown.shading);
    else if (shown.shading) this.heights(shown.shading);
    else if (shown.reason === null) this.dominoes((square) => colour(kindOf(square)));
    else this.obstruction();
    if (!shown.shading && shown.isNumbered && this.side >= CELL_NUMBERS) this.cellNumbers();
  }

  private each(visit: Visit): void {
    const { view, shown, squares } = this;
    const [[left, right], [top, bottom]] = [view.columns(shown.width), view.rows(shown.height)];
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const index = row * shown.width + column;
        const square = squares[index] ?? Cover.gap;
        if (square !== Cover.gap) visit(square, view.x(column), view.y(row), index);
      }
    }
  }

  private tile(
    x: number,
    y: number,
    columns: number,
    rows: number,
    fill: string,
    inset = this.gap,
  ) {
    const { pen, side } = this;
    const [width, height] = [columns * side - 2 * inset, rows * side - 2 * inset];
    pen.fillStyle = fill;
    if (side < ROUND_CORNERS || this.inSight > MOST_ROUNDED) {
      pen.fillRect(x + inset, y + inset, width, height);
    } else {
      pen.beginPath();
      pen.roundRect(x + inset, y + inset, width, height, 0.14 * side);
      pen.fill();
    }
  }

  private dominoes(fill: (square: number, index: number) => string): void {
    this.each((square, x, y, index) => {
      if (coverOf(square) === Cover.left) this.tile(x, y, 2, 1, fill(square, index));
      if (coverOf(square) === Cover.top) this.tile(x, y, 1, 2, fill(square, index));
    });
  }

  private obstruction(): void {
    const { pen, side, shown } = this;
    this.dominoes(() => colour("bystander"));
    pen.font = font(0.4 * side, 700);
    pen.lineWidth = Math.max(1.5, 0.07 * side);
    this.each((square, x, y) => {
      if (coverOf(square) === Cover.bare) this.tile(x, y, 1, 1, colour("ink"));
      if (!(square & (OBSTRUCTION | NEIGHBOUR))) return;
      // Squares and discs, so that colour is only an aid.
      if (square & OBSTRUCTION) {
        this.tile(x, y, 1, 1, colour("obstruction"), 0.19 * side);
      } else if (side < MARKS / 2) {
        this.tile(x, y, 1, 1, colour("neighbour"), 0.19 * side);
      } else {
        pen.fillStyle = colour("neighbour");
        pen.beginPath();
        pen.arc(x + side / 2, y + side / 2, 0.31 * side, 0, 2 * Math.PI);
        pen.fill();
      }
      if (square & OBSTRUCTION && side >= MARKS && !shown.isNumbered) {
        pen.fillStyle = "#fff";
        pen.fillText("×", x + side / 2, y + 0.53 * side);
      }
    });
  }

  private cellNumbers(): void {
    const { pen, side, shown } = this;
    const digits = String(shown.width * shown.height).length;
    pen.font = font(side * Math.min(0.3, 0.9 / digits));
    this.each((square, x, y, index) => {
      const isOnDark = shown.reason === null ? kindOf(square) === "west" : square & OBSTRUCTION;
      const isOnGrey = shown.reason !== null && !(square & (OBSTRUCTION | NEIGHBOUR));
      pen.fillStyle = isOnDark ? "#fff" : isOnGrey ? colour("ink") : DARK;
      pen.fillText(String(index + 1), x + side / 2, y + 0.52 * side);
    });
  }

  private heat(shading: Shading): void {
    const { pen, side, shown, squares } = this;
    const [shade, chances] = [shades(shading), new Float32Array(shading.numbers)];
    this.each((_, x, y, index) => this.tile(x, y, 1, 1, shade(index), this.gap / 2));
    if (side < NUMBERS || this.inSight > MOST_TAGGED) return;
    pen.font = font(Math.max(10, 0.17 * side));
    const percent = (chance = 0) => `${Math.round(100 * Math.abs(chance))}%`;
    this.each((_, x, y, index) => {
      if ((index + 1) % shown.width !== 0 && squares[index + 1]) {
        this.tag(percent(chances[2 * index]), x + side, y + side / 2);
      }
      if (squares[index + shown.width]) {
        this.tag(percent(chances[2 * index + 1]), x + side / 2, y + side);
      }
    });
  }

  private heights(shading: Shading): void {
    const { pen, side, view, shown } = this;
    const shade = shades(shading);
    // The joints are pale in either theme, which leaves the dark lines to the contours.
    pen.fillStyle = "#fff";
    // A row's run of cells takes one rectangle.
    let [start, next] = [0, -1];
    const [, end] = view.columns(shown.width);
    this.each((_, x, y, index) => {
      if (index !== next) start = x;
      const isLast = (index % shown.width) + 1 === end || !this.squares[index + 1];
      if (isLast) pen.fillRect(start - 0.5, y - 0.5, x - start + side + 1, side + 1);
      next = isLast ? -1 : index + 1;
    });
    this.dominoes((_, index) => shade(index));
    const lines = new Float32Array(shading.contours);
    [pen.strokeStyle, pen.lineCap] = [DARK, "round"];
    pen.lineWidth = Math.max(1.5, 0.045 * side);
    for (let at = 0; at < lines.length; at += 4) {
      const [x, y] = [view.x(lines[at] ?? 0), view.y(lines[at + 1] ?? 0)];
      if (Math.min(x, y, view.width - x, view.height - y) < -2 * side) continue;
      pen.beginPath();
      pen.moveTo(x, y);
      pen.lineTo(view.x(lines[at + 2] ?? 0), view.y(lines[at + 3] ?? 0));
      pen.stroke();
    }
    if (side < CELL_NUMBERS || this.inSight > MOST_TAGGED) return;
    pen.font = font(Math.max(10, 0.2 * side));
    const heights = new Float32Array(shading.numbers);
    const [[left, right], [top, bottom]] = [view.columns(shown.width), view.rows(shown.height)];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const height = heights[row * (shown.width + 1) + column] ?? Number.NaN;
        if (!Number.isNaN(height)) {
          this.tag(String(height).replace("-", "−"), view.x(column), view.y(row));
        }
      }
    }
  }

  private tag(text: string, x: number, y: number): void {
    const { pen } = this;
    const height = Math.max(14, 0.28 * this.side);
    const width = Math.max(height, pen.measureText(text).width + 0.4 * height);
    pen.fillStyle = "#fffffff0";
    pen.beginPath();
    pen.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    pen.fill();
    pen.fillStyle = DARK;
    pen.fillText(text, x, y + 0.04 * height);
  }
}

function shades(shading: Shading): (index: number) => string {
  const [inks, known] = [new Uint8Array(shading.inks), [] as string[]];
  return (index) => {
    const ink = inks[index] ?? 0;
    known[ink] ??= inkColour(shading, ink);
    return known[ink];
  };
}
