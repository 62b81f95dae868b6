// When the screen is drawn again. Nothing moves between the press of a control and its release,
// though the press may leave a field and so change the state.

import { options } from "preact";

let isHeld = false;
let due: (() => void) | undefined;

function flush(): void {
  const render = due;
  due = undefined;
  render?.();
}

function release(): void {
  isHeld = false;
  flush();
}

export function holdStillWhilePressed(): void {
  options.debounceRendering = (render) => {
    due = render;
    queueMicrotask(() => isHeld || flush());
  };
  const hold = ({ target }: Event) => {
    isHeld = target instanceof Element && target.closest("button, a, label, summary") !== null;
  };
  for (const type of ["pointerdown", "mousedown"]) addEventListener(type, hold, true);
  // Ahead of the control's own listener, which must see the new state.
  for (const type of ["click", "keydown"]) addEventListener(type, release, true);
  for (const type of ["pointerup", "pointercancel", "mouseup", "contextmenu", "dragend"]) {
    addEventListener(type, () => setTimeout(release), true);
  }
}

/** Applies what is being typed, so that a stroke starts on the screen that results. */
export function finishTyping(): void {
  if (!document.activeElement?.matches("input, textarea")) return;
  (document.activeElement as HTMLElement).blur();
  flush();
}
