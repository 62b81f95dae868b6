// A whole view as an image, a few pixels to a square. Scaling it costs the same for any region.

import type { TilingView } from "../engine/jobs";
import { channels, DARK } from "../ui/colours";
import { Cover, coverOf, kindOf, NEIGHBOUR, OBSTRUCTION } from "./squares";

/** Contours are drawn into an image of about this side. */
const CONTOUR_PIXELS = 2048;

export function bitmapOf(shown: TilingView): HTMLCanvasElement {
  const { width, height } = shown;
  const marks = new Uint8Array((shown.shading ?? shown.mosaic)?.inks ?? shown.squares);
  const table = new Uint8Array(4 * 256);
  for (let mark = 1; mark < 256; mark++) table.set([...channelsOf(shown, mark), 255], 4 * mark);
  const [colours, pixels] = [new Uint32Array(table.buffer), new Uint32Array(marks.length)];
  for (let index = 0; index < marks.length; index++)
    pixels[index] = colours[marks[index] ?? 0] ?? 0;
  const canvas = blank(width, height);
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return shown.shading?.view === "heights"
    ? withContours(canvas, new Float32Array(shown.shading.contours))
    : canvas;
}

function blank(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width, height });
}

function channelsOf(shown: TilingView, mark: number): number[] {
  const inked = shown.shading ?? shown.mosaic;
  if (inked) {
    const [red = 0, green = 0, blue = 0] = new Uint8Array(inked.colours).subarray(3 * mark);
    return [red, green, blue];
  }
  if (shown.reason === null) return channels(kindOf(mark));
  if (coverOf(mark) === Cover.bare) return channels("ink");
  return channels(
    mark & OBSTRUCTION ? "obstruction" : mark & NEIGHBOUR ? "neighbour" : "bystander",
  );
}

function withContours(shades: HTMLCanvasElement, lines: Float32Array): HTMLCanvasElement {
  const scale = Math.max(1, Math.floor(CONTOUR_PIXELS / Math.max(shades.width, shades.height)));
  const canvas = blank(scale * shades.width, scale * shades.height);
  const pen = canvas.getContext("2d");
  if (!pen) return shades;
  pen.scale(scale, scale);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(shades, 0, 0);
  [pen.strokeStyle, pen.lineWidth] = [DARK, Math.min(3 / scale, 1.2)];
  for (let at = 0; at < lines.length; at += 4) {
    pen.beginPath();
    pen.moveTo(lines[at] ?? 0, lines[at + 1] ?? 0);
    pen.lineTo(lines[at + 2] ?? 0, lines[at + 3] ?? 0);
    pen.stroke();
  }
  return canvas;
}
