import type { Change } from "../app/page";
import { copyButton } from "../ui/clipboard";
import { button, chips, hint } from "../ui/controls";
import { div, fill, grouped, h } from "../ui/dom";
import { download } from "../ui/files";
import { icon } from "../ui/icons";
import { Task } from "../ui/task";
import { questionOf, type State } from "./state";

const MOST_DIGITS_SHOWN = 3000;
const MOST_DIGITS_IN_LARGE_TYPE = 30;

/** The exact count. Once asked for, it follows the region. */
export function counter(change: Change<State>, closed: AbortSignal) {
  const task = new Task(closed);
  const result = h("div", { class: "stack", role: "status" });
  let isOn = false;
  const toggle = button("", () => change({ count: isOn ? "no" : "yes" }));
  let asked = "";

  function forget(): void {
    asked = "";
    task.cancel();
    fill(result);
  }

  function show(state: State): void {
    isOn = state.count === "yes";
    toggle.textContent = isOn ? "Hide the count" : "Count the tilings";
    toggle.className = isOn ? "quiet" : "primary";
    const question = questionOf(state);
    if (isOn && JSON.stringify(question) === asked) return;
    forget();
    if (!isOn) return;
    asked = JSON.stringify(question);
    const isWeighted = Boolean(state.horizontal || state.vertical);
    task.run("Counting", {
      job: "domino.count",
      question,
      onAnswer: ([count, file]) => present(count, isWeighted, file),
    });
  }

  function present(count: string, isWeighted: boolean, proof: ArrayBuffer): void {
    const isLong = count.length > MOST_DIGITS_IN_LARGE_TYPE;
    const isCut = count.length > MOST_DIGITS_SHOWN;
    const digits = isCut ? `${count.slice(0, 120)}…${count.slice(-120)}` : count;
    const what = isWeighted ? "The sum of the tilings' weights" : "The number of tilings";
    const length = isLong && !count.includes("/") ? `, in ${grouped(count.length)} digits` : "";
    fill(
      result,
      hint(`${what}${length}${isCut ? ". Copy it to get them all" : ""}:`),
      h("output", { class: isLong ? "count long" : "count", tabindex: isLong && "0" }, digits),
      chips(
        "The count",
        copyButton("Copy", () => count),
        button([icon("save"), "Proof of the count"], () => download("count.json", proof)),
      ),
    );
  }

  return { element: div("stack", result, task, toggle), show, forget };
}
