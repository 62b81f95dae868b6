import type { Pair } from "../engine/jobs";
import { type Camera, clamp, fitted, readCamera, View, writeCamera } from "./camera";
import { listenForGestures, type Stroke } from "./gestures";
import { type Pen, Surface } from "./surface";

interface Scene {
  label: string;
  /** Columns and rows. */
  size(): Pair;
  draw(pen: Pen, view: View): void;
  /** These get places on the grid, not pixels. Without a stroke, a drag pans. */
  press(place: Pair): Stroke | undefined;
  tap?(place: Pair): void;
  /** Returns whether it took the key. If not, an arrow pans. */
  key(event: KeyboardEvent, arrow: Pair | undefined): boolean;
  /** The camera has come to rest. */
  onMoved(at: string): void;
}

export const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const LEAST_SPAN = 2.5;
const REST_MILLISECONDS = 200;

/** A grid that can be panned and zoomed by mouse, fingers and keys. */
export class Viewport {
  readonly canvas: HTMLCanvasElement;
  private readonly surface: Surface;
  /** Without one, the whole grid is shown. */
  private chosen: Camera | undefined;
  private written = "";
  private rest: number | undefined;

  constructor(
    private readonly scene: Scene,
    closed: AbortSignal,
  ) {
    this.surface = new Surface((pen) => scene.draw(pen, this.view), closed);
    this.canvas = this.surface.canvas;
    closed.addEventListener("abort", () => clearTimeout(this.rest));
    Object.assign(this.canvas, { tabIndex: 0, role: "application", ariaLabel: scene.label });
    this.canvas.addEventListener("keydown", (event) => this.key(event));
    for (const type of ["focus", "blur"]) this.canvas.addEventListener(type, () => this.redraw());
    listenForGestures(this.canvas, {
      press: (point) => {
        const stroke = scene.press(this.view.place(point));
        return stroke && { ...stroke, extend: (next) => stroke.extend(this.view.place(next)) };
      },
      tap: (point) => scene.tap?.(this.view.place(point)),
      move: (from, to, factor) => this.move(from, to, factor),
    });
  }

  get camera(): Camera {
    const [columns, rows] = this.scene.size();
    const whole = fitted([columns, rows], this.canvas.clientWidth, this.canvas.clientHeight);
    if (!this.chosen) return whole;
    const span = this.allowed(this.chosen.span);
    const near = (place: number, count: number) => clamp(place, -span, count + span);
    return { x: near(this.chosen.x, columns), y: near(this.chosen.y, rows), span };
  }

  get view(): View {
    return new View(this.camera, this.canvas.clientWidth, this.canvas.clientHeight);
  }

  redraw(): void {
    this.surface.redraw();
  }

  /** Follows the address, unless it only repeats what this wrote there. */
  show(at: string): void {
    if (at !== this.written) {
      clearTimeout(this.rest);
      [this.chosen, this.written] = [readCamera(at), at];
    }
    this.redraw();
  }

  /** The camera for the address, which the caller will write. */
  settle(): string {
    this.written = writeCamera(this.chosen && this.camera);
    // Rounded as it is there, so that the link shows the very same.
    this.aim(readCamera(this.written));
    return this.written;
  }

  /** Sets the camera, and leaves it to the caller to `settle` it. */
  aim(camera: Camera | undefined): void {
    clearTimeout(this.rest);
    this.chosen = camera;
    this.redraw();
  }

  /** Pans just enough to bring a square into sight. */
  reveal([column, row]: Pair): void {
    const { camera, view } = this;
    const near = (middle: number, square: number, pixels: number) => {
      const reach = Math.max(0, pixels / view.scale / 2 - 0.6);
      return clamp(middle, square + 0.5 - reach, square + 0.5 + reach);
    };
    const [x, y] = [near(camera.x, column, view.width), near(camera.y, row, view.height)];
    if (x !== camera.x || y !== camera.y) this.look({ ...camera, x, y });
    this.redraw();
  }

  look(camera: Camera | undefined): void {
    this.aim(camera);
    this.rest = window.setTimeout(() => this.scene.onMoved(this.settle()), REST_MILLISECONDS);
  }

  private allowed(span: number): number {
    return clamp(span, LEAST_SPAN, Math.max(80, 3 * Math.max(...this.scene.size())));
  }

  private move(from: Pair, to: Pair, factor: number): void {
    const { camera, view } = this;
    const [[x, y], span] = [view.place(from), this.allowed(camera.span / factor)];
    const scale = (view.scale * camera.span) / span;
    const [right, down] = [to[0] - view.width / 2, to[1] - view.height / 2];
    this.look({ x: x - right / scale, y: y - down / scale, span });
  }

  zoom(factor: number): void {
    this.look({ ...this.camera, span: this.allowed(this.camera.span / factor) });
  }

  private key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (this.scene.key(event, arrow)) this.redraw();
    else if (arrow) this.move([80 * arrow[0], 80 * arrow[1]], [0, 0], 1);
    else if (event.key === "+" || event.key === "=") this.zoom(2);
    else if (event.key === "-") this.zoom(0.5);
    else if (event.key === "0") this.look(undefined);
    else return;
    event.preventDefault();
  }
}
