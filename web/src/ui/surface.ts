import { THEME_CHANGED } from "./colours";

export type Pen = CanvasRenderingContext2D;

/** A canvas that stays sharp, and draws itself again when its size, the theme or the fonts change. */
export class Surface {
  readonly canvas = document.createElement("canvas");
  private isDue = false;

  constructor(
    private readonly draw: (pen: Pen, width: number, height: number) => void,
    closed: AbortSignal,
  ) {
    const observer = new ResizeObserver(() => this.paint());
    observer.observe(this.canvas);
    closed.addEventListener("abort", () => observer.disconnect());
    addEventListener(THEME_CHANGED, () => this.redraw(), { signal: closed });
    document.fonts.addEventListener("loadingdone", () => this.redraw(), { signal: closed });
  }

  redraw(): void {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      this.paint();
    });
  }

  private paint(): void {
    const { canvas } = this;
    const [width, height, pen] = [canvas.clientWidth, canvas.clientHeight, canvas.getContext("2d")];
    if (!pen || width === 0 || height === 0) return;
    const ratio = Math.min(devicePixelRatio, 2);
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) {
      [canvas.width, canvas.height] = [across, down];
    }
    pen.clearRect(0, 0, across, down);
    pen.save();
    pen.scale(across / width, down / height);
    [pen.textAlign, pen.textBaseline] = ["center", "middle"];
    this.draw(pen, width, height);
    pen.restore();
  }
}
