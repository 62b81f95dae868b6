import type { Change } from "../app/page";
import type { Game, TetrisDecision } from "../engine/jobs";
import { button, chips, hint } from "../ui/controls";
import { div, fill, grouped, h } from "../ui/dom";
import { download } from "../ui/files";
import { icon } from "../ui/icons";
import { Task } from "../ui/task";
import { gallery } from "../ui/wells";
import { rulesOf, type State } from "./state";

/** Who wins under these rules, once the user has asked. */
export function decider(change: Change<State>, closed: AbortSignal) {
  const task = new Task(closed);
  const result = h("div", { class: "stack", role: "status" });
  let isOn = false;
  const toggle = button("", () => change({ decide: isOn ? "no" : "yes" }));
  let asked = "";

  function present(question: Game, { verdict, playerWins, turns }: TetrisDecision): void {
    const save = () =>
      task.run("Writing the proof", {
        job: "tetris.proof",
        question,
        onAnswer: (file) => download("game.json", file),
      });
    fill(
      result,
      h("p", { class: playerWins ? "verdict" : "verdict bad" }, verdict),
      hint("A line of best play by both sides:"),
      gallery(turns, "small"),
      chips("The decision", button([icon("save"), "Save the proof"], save)),
    );
  }

  function show(state: State): void {
    isOn = state.decide === "yes";
    toggle.textContent = isOn ? "Hide the decision" : "Decide this game";
    toggle.className = isOn ? "quiet" : "primary";
    const question = rulesOf(state);
    const wanted = isOn ? JSON.stringify(question) : "";
    if (wanted === asked) return;
    asked = wanted;
    task.cancel();
    fill(result);
    if (!isOn) return;
    task.run("Searching", {
      job: "tetris.decide",
      question,
      describe: (done) =>
        state.goal === "line"
          ? `${grouped(done)} positions settled`
          : `The player survives at least ${done}`,
      onAnswer: (decision) => present(question, decision),
    });
  }

  return { element: div("stack", result, task, toggle), show };
}
