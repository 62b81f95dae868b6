import { ask } from "../engine/direct";
import type { Pair, TilingView } from "../engine/jobs";
import { squaresBetween, View } from "../ui/camera";
import { colour } from "../ui/colours";
import type { Stroke } from "../ui/gestures";
import { attempt } from "../ui/notice";
import type { Pen } from "../ui/surface";
import { Viewport } from "../ui/viewport";
import { stepsOf } from "./mosaic";
import { Picture } from "./picture";
import { isHexagon, plainViewing } from "./state";

interface Listener {
  /** The region so far, in the middle of a stroke. */
  onDraft(region: string): void;
  onStroke(region: string, at: string): void;
  onMoved(at: string): void;
}

/** Smaller squares can't be aimed at, so a drag pans. */
const LEAST_SIDE_TO_PAINT = 5;
const BLANK_SIZE: Pair = [10, 10];

/** The region on squared paper, to be painted and looked at. */
export class Board {
  readonly viewport: Viewport;
  private tool = "paint";
  private region = "";
  private size: Pair = [1, 1];
  /** Where strokes have moved the box's corner to. A picture stays where its region's box was. */
  private corner: Pair = [0, 0];
  private readonly corners = new Map<string, Pair>();
  private picture: { drawing: Picture; corner: Pair } | undefined;
  private cursor: Pair = [0, 0];

  constructor(
    private readonly listener: Listener,
    closed: AbortSignal,
  ) {
    const label =
      "The region. Arrows move the cursor, Space adds or removes a cell, and + and − zoom.";
    this.viewport = new Viewport(
      {
        label,
        size: () => this.size,
        draw: (pen, view) => this.draw(pen, view),
        press: (place) => (this.canPaint ? this.stroke(place) : undefined),
        key: (event, arrow) => this.key(event, arrow),
        onMoved: listener.onMoved,
      },
      closed,
    );
  }

  setRegion(region: string, isDraft = false): void {
    if (region === this.region) return;
    if (!isDraft) this.corners.clear();
    if (isDraft) this.corners.set(region, this.corner);
    const { width, height } = ask("tiling.check", plainViewing(region).question);
    const [across, down] = stepsOf(isHexagon(region));
    const size: Pair = [(width - 1) * across + 1, height * down];
    [this.region, this.size] = [region, region === "blank" ? BLANK_SIZE : size];
    this.viewport.redraw();
  }

  /** A view of the region, or of one that it was a moment ago in a stroke. */
  show(shown: TilingView | undefined, region: string): void {
    const corner = region === this.region ? this.corner : this.corners.get(region);
    this.picture = shown && corner && { drawing: new Picture(shown), corner };
    this.viewport.redraw();
  }

  setTool(tool: "paint" | "move"): void {
    this.tool = tool;
    this.viewport.redraw();
  }

  private get canPaint(): boolean {
    return (
      this.tool === "paint" &&
      !isHexagon(this.region) &&
      this.viewport.view.scale >= LEAST_SIDE_TO_PAINT
    );
  }

  /** It adds cells if it starts on a gap, and else removes them. */
  private stroke(start: Pair): Stroke {
    const before = { region: this.region, corner: this.corner };
    let [last, adds] = [start, null as boolean | null];
    const extend = (place: Pair) => {
      const squares = squaresBetween(last, place);
      attempt(() => {
        const painted = ask("region.paint", { region: this.region, squares, adds });
        [last, adds] = [[place[0] - painted.x, place[1] - painted.y], painted.adds];
        this.draft(painted.region, painted.x, painted.y);
      });
    };
    const finish = () => this.listener.onStroke(this.region, this.viewport.settle());
    const cancel = () => {
      const [x, y] = [before.corner[0] - this.corner[0], before.corner[1] - this.corner[1]];
      this.draft(before.region, x, y);
      finish();
    };
    extend(start);
    return { extend, finish, cancel };
  }

  /** The new box's corner is at `x, y` in the old one. Nothing moves on the screen. */
  private draft(region: string, x: number, y: number): void {
    if (region === this.region) return;
    const { camera } = this.viewport;
    this.corners.set(this.region, this.corner);
    this.corner = [this.corner[0] + x, this.corner[1] + y];
    this.cursor = [this.cursor[0] - x, this.cursor[1] - y];
    this.setRegion(region, true);
    this.viewport.aim({ ...camera, x: camera.x - x, y: camera.y - y });
    this.listener.onDraft(region);
  }

  private key(event: KeyboardEvent, arrow: Pair | undefined): boolean {
    if (!this.canPaint || !(arrow || event.key === " " || event.key === "Enter")) return false;
    const { view, camera } = this.viewport;
    const [x, y] = [view.x(this.cursor[0] + 0.5), view.y(this.cursor[1] + 0.5)];
    if (Math.min(x, y, view.width - x, view.height - y) < 0) {
      this.cursor = [Math.floor(camera.x), Math.floor(camera.y)];
    } else if (arrow) {
      this.cursor = [this.cursor[0] + arrow[0], this.cursor[1] + arrow[1]];
    } else {
      this.stroke(this.cursor).finish();
    }
    this.viewport.reveal(this.cursor);
    return true;
  }

  private draw(pen: Pen, view: View): void {
    const { canvas, camera } = this.viewport;
    canvas.style.cursor = this.canPaint ? "cell" : "grab";
    if (view.scale >= 10 && !isHexagon(this.region)) drawPaper(pen, view);
    if (this.picture) {
      const { drawing, corner } = this.picture;
      const [x, y] = [camera.x + this.corner[0] - corner[0], camera.y + this.corner[1] - corner[1]];
      drawing.draw(pen, new View({ ...camera, x, y }, view.width, view.height));
    }
    if (this.canPaint && canvas.matches(":focus-visible")) {
      for (const [name, width] of Object.entries({ stage: 7, ink: 3 })) {
        [pen.strokeStyle, pen.lineWidth] = [colour(name), width];
        pen.strokeRect(view.x(this.cursor[0]), view.y(this.cursor[1]), view.scale, view.scale);
      }
    }
  }
}

function drawPaper(pen: Pen, view: View): void {
  pen.fillStyle = colour("paper-line");
  for (let x = view.x(Math.ceil(view.left)); x < view.width; x += view.scale) {
    pen.fillRect(Math.round(x - 0.5), 0, 1, view.height);
  }
  for (let y = view.y(Math.ceil(view.top)); y < view.height; y += view.scale) {
    pen.fillRect(0, Math.round(y - 0.5), view.width, 1);
  }
}
