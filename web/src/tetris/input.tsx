// The player's keys, buttons and swipes, each as a letter of `Action`.

import { isTyping } from "../ui/field";
import { listenForGestures } from "../ui/gestures";
import { Icon, type IconName } from "../ui/icons";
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

export const MOVES: Move[] = [
  { letter: Action.left, label: "Left", icon: "left", keys: ["←", "arrowleft"] },
  { letter: Action.turn, label: "Turn", icon: "clockwise", keys: ["↑", "arrowup", "x"] },
  { letter: Action.turnBack, label: "Turn back", icon: "anticlockwise", keys: ["Z", "z"] },
  { letter: Action.right, label: "Right", icon: "right", keys: ["→", "arrowright"] },
  { letter: Action.down, label: "Down", icon: "down", keys: ["↓", "arrowdown"], isAllowed: slides },
  { letter: Action.drop, label: "Drop", icon: "drop", keys: ["Space", " ", "enter", "arrowdown"] },
  { letter: Action.hold, label: "Hold", icon: "hold", keys: ["C", "c"], isAllowed: holds },
];
export const HELPS: Move[] = [
  { letter: Action.undo, label: "Undo", icon: "undo", keys: ["U", "u", "backspace"] },
  { letter: Action.hint, label: "Hint", icon: "hint", keys: ["H", "h", "?"] },
];
const SWIPE_PIXELS = 36;

export function Pad({ moves, state, act }: { moves: Move[]; state: State; act: Act }) {
  const button = ({ letter, label, icon, keys }: Move) => (
    <button
      key={letter}
      type="button"
      class={letter === Action.drop ? "primary" : ""}
      aria-label={label}
      onClick={() => act(letter)}
    >
      <Icon name={icon} />
      <span>{label}</span>
      <kbd>{keys[0]}</kbd>
    </button>
  );
  return <>{moves.filter((move) => move.isAllowed?.(state) !== false).map(button)}</>;
}

export function listenForMoves(
  well: HTMLElement,
  now: () => { state: State; act: Act },
  closed: AbortSignal,
): void {
  const act: Act = (letters) => now().act(letters);
  const onKey = (event: KeyboardEvent) => {
    const [key, target] = [event.key.toLowerCase(), event.target as Element];
    const isPress = (key === " " || key === "enter") && target.closest("button, a, summary, input");
    const isTaken = isPress || target.closest("input:not([type=checkbox]), textarea, code");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    const move = [...MOVES, ...HELPS].find(
      (it) => it.isAllowed?.(now().state) !== false && it.keys.includes(key, 1),
    );
    if (!move) return;
    event.preventDefault();
    act(move.letter);
  };
  addEventListener("keydown", onKey, { signal: closed });
  // After a control has been clicked, Space should drop the piece, and not press it again.
  const takeFocus = ({ detail, target }: MouseEvent) => {
    if (detail === 0 || !(target as Element).closest("button, summary, .check, .segments")) return;
    well.focus({ preventScroll: true });
    setTimeout(() => isTyping() || well.focus({ preventScroll: true }));
  };
  addEventListener("click", takeFocus, { signal: closed });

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
}
