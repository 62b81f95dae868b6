import { randomSeed } from "../app/address";
import { type Change, definePage, type Screen } from "../app/page";
import { ask } from "../engine/direct";
import type { TetrisPosition } from "../engine/jobs";
import { button, hint } from "../ui/controls";
import { div, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { Task } from "../ui/task";
import { decider } from "./decision";
import { playerInput } from "./input";
import { rulesEditor } from "./rules";
import { Action, gameOf, keys, rulesOf, type State } from "./state";
import { table } from "./table";

/** Each move changes the address, and browsers limit how often that may happen. */
const QUICKEST_PACE = 100;

export const tetrisPage = definePage({
  path: "tetris",
  title: "Tetris",
  tab: { label: "Tetris", icon: "tetris" },
  keys,
  check: (state) => ask("tetris.check", rulesOf(state)),
  create,
});

function create(change: Change<State>, closed: AbortSignal): Screen<State> {
  const task = new Task(closed);
  let state: State;
  let asked = { game: "", play: "" };
  let isOver = false;
  let isWatching = false;
  let pause: number | undefined;

  const extend = (letters: string) => change({ play: state.play + letters }, "adjustment");
  function act(letters: string): void {
    setWatching(false);
    if (!isOver || letters.startsWith(Action.undo) || task.isBusy) extend(letters);
  }

  function setWatching(isOn: boolean): void {
    clearTimeout(pause);
    isWatching = isOn;
    watch.ariaPressed = String(isOn);
  }

  function present(position: TetrisPosition): void {
    isOver = position.isOver;
    if (isOver) setWatching(false);
    game.show(position, isWatching);
    if (!isWatching || task.isBusy) return;
    const move = () => extend(Action.drop + Action.hint) || setWatching(false);
    clearTimeout(pause);
    pause = window.setTimeout(move, Math.max(position.pace, QUICKEST_PACE));
  }

  const game = table((letters) => {
    setWatching(false);
    change({ play: state.play.slice(0, letters) });
  });
  const input = playerInput(act, game.well, closed);
  const [rules, decision] = [rulesEditor(change), decider(change, closed)];
  const watch = button([icon("play"), h("span", {}, "Watch")], () => {
    setWatching(!isWatching && !isOver);
    if (!isOver) extend(Action.hint);
  });
  const restart = button("New game", () => {
    setWatching(false);
    change({ play: "", seed: state.seed && randomSeed() });
    game.well.focus({ preventScroll: true });
  });

  const premise = h("p");

  function show(next: State): void {
    state = next;
    premise.textContent = next.seed
      ? "There is no clock, and the pieces come at random."
      : "There is no clock. But the opponent sees your well, and deals the worst piece.";
    for (const part of [input, rules, decision]) part.show(next);
    const wanted = { game: JSON.stringify(gameOf(next)), play: next.play };
    const isSameGame = wanted.game === asked.game;
    if (isSameGame && wanted.play === asked.play) return;
    if (!isSameGame || !wanted.play.startsWith(asked.play)) setWatching(false);
    asked = wanted;
    game.well.classList.toggle("stale", !isSameGame);
    task.run(isSameGame ? "Thinking" : "Studying the game", {
      job: "tetris.play",
      question: [gameOf(next), next.play],
      waits: isSameGame,
      onAnswer: (position) => {
        game.well.classList.remove("stale");
        present(position);
      },
    });
  }

  const element = div(
    "workspace tetris",
    div(
      "stage",
      div("bar helps", ...input.helps, watch, restart),
      div("view", game.sides[0], game.well, game.sides[1], task),
      game.status,
      div("bar pad", ...input.moves),
    ),
    div(
      "panel",
      h(
        "section",
        {},
        game.blunder,
        h("h1", {}, "Tetris"),
        premise,
        hint("On a touch screen, swipe to move, tap to turn, and swipe down to drop."),
        decision,
      ),
      ...rules.elements,
    ),
  );
  return { element, show };
}
