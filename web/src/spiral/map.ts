import type { Change } from "../app/page";
import type { Pair } from "../engine/jobs";
import { clamp, fitted, type View, writeCamera } from "../ui/camera";
import { colour } from "../ui/colours";
import type { Stroke } from "../ui/gestures";
import type { Pen } from "../ui/surface";
import { Viewport } from "../ui/viewport";
import { drawSpiral } from "./picture";
import { formOf, type State, windowOf, writeRange } from "./state";

const LABEL =
  "The spiral. Arrows choose a cell, with Shift they stretch the window, and + and − zoom.";
/** A cell of this many pixels has room for twenty digits. */
const READABLE_SIDE = 88;

/** The spiral on the screen, and the window chosen on it. Cells are `[x, y]`, from 1 in the south-west. */
export function spiralMap(change: Change<State>, closed: AbortSignal) {
  let state: State;
  let tool = "move";
  /** The window's fixed corner and its moving one. */
  let corners: [Pair, Pair] | undefined;

  const side = () => Number(state.side);
  const inside = (x: number, y: number): Pair => [clamp(x, 1, side()), clamp(y, 1, side())];
  const cellAt = ([x, y]: Pair) => inside(Math.floor(x) + 1, side() - Math.floor(y));
  const ranges = (a: Pair, b: Pair) => ({ x: writeRange(a[0], b[0]), y: writeRange(a[1], b[1]) });

  function stretch(place: Pair): Stroke {
    const [start, before] = [cellAt(place), state];
    const extend = (to: Pair) => {
      state = { ...state, ...ranges(start, cellAt(to)) };
      viewport.redraw();
    };
    extend(place);
    return { extend, finish: () => change({ x: state.x, y: state.y }), cancel: () => show(before) };
  }

  function key(event: KeyboardEvent, arrow: Pair | undefined): boolean {
    const { view, camera } = viewport;
    if (!arrow || view.scale < 4) return false;
    const { xs, ys } = windowOf(state);
    const known = corners && ranges(...corners);
    if (!corners || known?.x !== state.x || known.y !== state.y) {
      corners = [
        [xs[0], ys[0]],
        [xs[1], ys[1]],
      ];
    }
    const [fixed, last] = corners;
    const [x, y] = [view.x(last[0] - 0.5), view.y(side() - last[1] + 0.5)];
    const isInSight = (state.x || state.y) && Math.min(x, y, view.width - x, view.height - y) >= 0;
    const next = isInSight
      ? inside(last[0] + arrow[0], last[1] - arrow[1])
      : cellAt([camera.x, camera.y]);
    corners = [event.shiftKey && isInSight ? fixed : next, next];
    change(ranges(...corners), "adjustment");
    viewport.reveal([next[0] - 1, side() - next[1]]);
    return true;
  }

  function draw(pen: Pen, view: View): void {
    drawSpiral(pen, view, formOf(state));
    viewport.canvas.style.cursor = tool === "move" ? "grab" : "cell";
    if (!state.x && !state.y) return;
    const { xs, ys } = windowOf(state);
    // Even a cell among billions gets a mark that can be seen.
    const edges = (from: number, to: number, most: number): Pair => {
      const spare = Math.max(0, 5 - (to - from) / 2);
      return [clamp(from - spare, -20, most + 20), clamp(to + spare, -20, most + 20)];
    };
    const [left, right] = edges(view.x(xs[0] - 1), view.x(xs[1]), view.width);
    const [top, bottom] = edges(view.y(side() - ys[1]), view.y(side() - ys[0] + 1), view.height);
    [pen.strokeStyle, pen.lineWidth] = [colour("ink"), clamp(0.05 * view.scale, 2.5, 5)];
    pen.beginPath();
    pen.roundRect(left, top, right - left, bottom - top, Math.min(10, 0.14 * view.scale));
    pen.stroke();
  }

  const viewport: Viewport = new Viewport(
    {
      label: LABEL,
      size: () => [side(), side()],
      draw,
      press: (place) => (tool === "select" ? stretch(place) : undefined),
      tap: (place) => {
        const isOutside = place.some((part) => part < 0 || part >= side());
        change(isOutside ? { x: "", y: "" } : ranges(cellAt(place), cellAt(place)));
      },
      key,
      onMoved: (at) => change({ at }, "adjustment"),
    },
    closed,
  );

  function show(next: State, chosen = tool): void {
    [state, tool] = [next, chosen];
    viewport.show(next.at);
  }

  /** Chooses a window, and brings it into view. One cell comes close enough to be read. */
  function choose(window: Partial<State>): boolean {
    const [{ xs, ys }, { width, height }] = [windowOf({ ...state, ...window }), viewport.view];
    const [columns, rows] = [xs[1] - xs[0] + 1, ys[1] - ys[0] + 1];
    const readable = Math.round(Math.min(width, height) / READABLE_SIDE);
    const span = Math.max(readable, fitted([columns, rows], width, height).span);
    const camera = { x: xs[1] - columns / 2, y: side() - ys[1] + rows / 2, span };
    const isWhole =
      side() <= 12 || Math.max(columns, rows) >= side() || !Number.isFinite(camera.x + camera.y);
    const isTaken = change({ ...window, at: isWhole ? "" : writeCamera(camera) });
    if (isTaken) viewport.canvas.scrollIntoView({ block: "nearest" });
    return isTaken;
  }

  return { viewport, show, choose };
}
