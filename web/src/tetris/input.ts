// The player's keys, buttons and swipes, each as a letter of `Action`.

import { button } from "../ui/controls";
import { h } from "../ui/dom";
import { listenForGestures } from "../ui/gestures";
import { type IconName, icon } from "../ui/icons";
import { Action, type State } from "./state";

type Act = (letters: string) => void;

interface Move {
  letter: string;
  label: string;
  icon: IconName;
  /** What the button shows, and then the values of `KeyboardEvent.key`. */
  keys: [string, ...string[]];
  isAllowed?(state: State): boolean;
}

const slides = (state: State) => state.moves !== "drop";
const holds = (state: State) => state.hold === "yes";

const MOVES: Move[] = [
  { letter: Action.left, label: "Left", icon: "left", keys: ["←", "arrowleft"] },
  { letter: Action.turn, label: "Turn", icon: "clockwise", keys: ["↑", "arrowup", "x"] },
  { letter: Action.turnBack, label: "Turn back", icon: "anticlockwise", keys: ["Z", "z"] },
  { letter: Action.right, label: "Right", icon: "right", keys: ["→", "arrowright"] },
  { letter: Action.down, label: "Down", icon: "down", keys: ["↓", "arrowdown"], isAllowed: slides },
  { letter: Action.drop, label: "Drop", icon: "drop", keys: ["Space", " ", "enter", "arrowdown"] },
  { letter: Action.hold, label: "Hold", icon: "hold", keys: ["C", "c"], isAllowed: holds },
];
const HELPS: Move[] = [
  { letter: Action.undo, label: "Undo", icon: "undo", keys: ["U", "u", "backspace"] },
  { letter: Action.hint, label: "Hint", icon: "hint", keys: ["H", "h", "?"] },
];
const SWIPE_PIXELS = 36;

export function playerInput(act: Act, well: HTMLElement, closed: AbortSignal) {
  const buttons = new Map<Move, HTMLButtonElement>();
  const make = (move: Move) => {
    const key = h("kbd", { "aria-hidden": "true" }, move.keys[0]);
    const element = button([icon(move.icon), h("span", {}, move.label), key], () =>
      act(move.letter),
    );
    element.ariaLabel = move.label;
    element.classList.toggle("primary", move.letter === Action.drop);
    // After a click, Space should still drop the piece.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      well.focus({ preventScroll: true });
    });
    buttons.set(move, element);
    return element;
  };
  const [moves, helps] = [MOVES.map(make), HELPS.map(make)];

  const onKey = (event: KeyboardEvent) => {
    const [key, target] = [event.key.toLowerCase(), event.target as Element];
    const isPress = (key === " " || key === "enter") && target.closest("button, a, summary, input");
    const isTaken = isPress || target.closest("input:not([type=checkbox]), textarea, code");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    const [move] =
      [...buttons].find(([it, { hidden }]) => !hidden && it.keys.includes(key, 1)) ?? [];
    if (!move) return;
    event.preventDefault();
    act(move.letter);
  };
  addEventListener("keydown", onKey, { signal: closed });

  listenForGestures(well, {
    press([x, y]) {
      let [steps, fall] = [0, 0];
      let hasMoved = false;
      return {
        extend(point) {
          const next = Math.trunc((point[0] - x) / SWIPE_PIXELS);
          const letter = next > steps ? Action.right : Action.left;
          if (next !== steps) act(letter.repeat(Math.abs(next - steps)));
          hasMoved ||= next !== steps;
          [steps, fall] = [next, point[1] - y];
        },
        finish() {
          if (fall > 1.5 * SWIPE_PIXELS) act(Action.drop);
          else if (!hasMoved && Math.abs(fall) < SWIPE_PIXELS / 2) act(Action.turn);
        },
      };
    },
  });

  function show(state: State): void {
    for (const [move, element] of buttons) element.hidden = move.isAllowed?.(state) === false;
  }

  return { moves, helps, show };
}
