// Turns the mouse, fingers and the wheel into strokes, taps, pans and zooms. Points are in pixels.

import type { Pair } from "../engine/jobs";
import { finishTyping } from "./rendering";

export interface Stroke {
  extend(point: Pair): void;
  finish(): void;
  cancel?(): void;
}

interface Listener {
  /** Without a stroke, the drag pans. */
  press(point: Pair): Stroke | undefined;
  tap?(point: Pair): void;
  /** Brings what was at `from` to `to`, magnified by `factor`. */
  move?(from: Pair, to: Pair, factor: number): void;
}

const TAP_PIXELS = 6;
/** A finger waits this long to start a stroke, since it may be the first of a pinch. */
const PINCH_MILLISECONDS = 80;

export function listenForGestures(element: HTMLElement, listener: Listener): void {
  const pointers = new Map<number, Pair>();
  let stroke: Stroke | undefined;
  let tapped: Pair | undefined;
  let waiting: { point: Pair; since: number } | undefined;
  const begin = (point: Pair) => {
    stroke = listener.press(point);
    [tapped, waiting] = [stroke ? undefined : point, undefined];
  };

  const pointOf = (event: MouseEvent): Pair => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const grip = () => {
    const [a = [0, 0], b = a] = pointers.values();
    return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2] as Pair, gap: distance(a, b) };
  };

  element.addEventListener("pointerdown", (event) => {
    finishTyping();
    const point = pointOf(event);
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point);
    // A second finger means that the first was the start of a pinch.
    stroke?.cancel?.();
    [stroke, tapped, waiting] = [undefined, undefined, undefined];
    if (pointers.size > 1 || event.button !== 0) return;
    if (event.pointerType === "touch") waiting = { point, since: event.timeStamp };
    else begin(point);
  });
  const drag = (event: PointerEvent) => {
    if (!pointers.has(event.pointerId)) return;
    const [before, point] = [grip(), pointOf(event)];
    const isEarly = waiting && event.timeStamp - waiting.since < PINCH_MILLISECONDS;
    if (isEarly && event.type === "pointermove") return;
    if (waiting) begin(waiting.point);
    if (tapped && distance(tapped, point) < TAP_PIXELS) return;
    tapped = undefined;
    pointers.set(event.pointerId, point);
    const after = grip();
    if (stroke) stroke.extend(point);
    else listener.move?.(before.middle, after.middle, after.gap / before.gap || 1);
  };
  element.addEventListener("pointermove", drag);
  const release = (event: PointerEvent) => {
    if (waiting && event.type === "pointerup") drag(event);
    if (!pointers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") stroke?.cancel?.();
    else if (tapped) listener.tap?.(tapped);
    else stroke?.finish();
    [stroke, tapped, waiting] = [undefined, undefined, undefined];
  };
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  // Or a swipe would count as a fling, and the browser would swallow the next tap.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    // A pinch on a trackpad comes as small steps with Ctrl.
    const steps = Math.max(-1, Math.min(1, pixels / (event.ctrlKey ? 100 : 400)));
    listener.move?.(pointOf(event), pointOf(event), 2 ** -steps);
  };
  if (listener.move) element.addEventListener("wheel", zoom, { passive: false });
}

function distance(a: Pair, b: Pair): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
