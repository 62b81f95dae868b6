import type { TilingView } from "../engine/jobs";
import type { View } from "../ui/camera";
import { colour } from "../ui/colours";
import type { Pen } from "../ui/surface";
import { bitmapOf } from "./bitmap";
import { CloseUp } from "./close-up";
import { drawMosaic, stepsOf } from "./mosaic";
import { Cover, coverOf } from "./squares";

const LEAST_SIDE_CLOSE_UP = 4;
const MOST_SQUARES_CLOSE_UP = 12_000;
const MOST_RINGS = 200;

/** A view of a region, at any zoom. */
export class Picture {
  private bitmap: { image: HTMLCanvasElement; ink: string } | undefined;
  private readonly bare: number[] = [];

  constructor(readonly shown: TilingView) {
    const squares = new Uint8Array(shown.reason === null ? new ArrayBuffer(0) : shown.squares);
    for (let index = 0; index < squares.length && this.bare.length <= MOST_RINGS; index++) {
      if (coverOf(squares[index] ?? 0) === Cover.bare) this.bare.push(index);
    }
  }

  draw(pen: Pen, view: View): void {
    const { shown } = this;
    const [across, down] = stepsOf(typeof shown.mosaic?.pointsUp === "boolean");
    const [left, right] = view.columns(shown.width, across);
    const [top, bottom] = view.rows(shown.height, down);
    const [columns, rows] = [right - left, bottom - top];
    if (columns === 0 || rows === 0) return;
    if (view.scale >= LEAST_SIDE_CLOSE_UP && columns * rows <= MOST_SQUARES_CLOSE_UP) {
      if (shown.mosaic) drawMosaic(pen, view, shown, shown.mosaic);
      else new CloseUp(pen, view, shown).draw();
    } else {
      const image = this.image();
      const pixels = image.width / shown.width;
      const part = [left * pixels, top * pixels, columns * pixels, rows * pixels] as const;
      // A triangle's pixel is the middle half of its width.
      const [x, y] = [view.x(left * across + (1 - across) / 2), view.y(top * down)];
      pen.imageSmoothingEnabled = view.scale < 2 * pixels;
      pen.drawImage(image, ...part, x, y, columns * across * view.scale, rows * down * view.scale);
    }
    if (view.scale < 12 && this.bare.length <= MOST_RINGS) this.ringBareCells(pen, view);
  }

  private image(): HTMLCanvasElement {
    // The ink changes with the theme.
    const ink = colour("ink");
    if (this.bitmap?.ink !== ink) this.bitmap = { image: bitmapOf(this.shown), ink };
    return this.bitmap.image;
  }

  /** From afar, they would be lost. */
  private ringBareCells(pen: Pen, view: View): void {
    [pen.strokeStyle, pen.lineWidth] = [colour("ink"), 2.5];
    for (const index of this.bare) {
      const [column, row] = [index % this.shown.width, Math.floor(index / this.shown.width)];
      pen.beginPath();
      pen.arc(view.x(column + 0.5), view.y(row + 0.5), 13, 0, 2 * Math.PI);
      pen.stroke();
    }
  }
}
