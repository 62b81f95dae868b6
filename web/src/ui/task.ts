import type { JobName } from "../engine/jobs";
import { type Job, Lane } from "../engine/lane";
import { button } from "./controls";
import { div, fill, h } from "./dom";
import { explain } from "./notice";

/** Quicker work shows no bar. */
const TICK_MILLISECONDS = 250;

interface Work<J extends JobName> extends Job<J> {
  /** Words for work that has counted so far, but doesn't know its total. */
  describe?(done: number): string;
}

/** Work in a worker, with its progress, its stop button, and the reason if it fails. */
export class Task {
  readonly element = div("task");
  private readonly lane: Lane;
  private readonly label = h("span");
  private readonly time = h("span", { class: "time" });
  private readonly bar = h("progress", { "aria-label": "Progress" });
  private readonly stopButton = button("Stop", () => this.stop());
  private timer: number | undefined;
  private again = () => {};

  constructor(closed: AbortSignal) {
    this.lane = new Lane(closed);
    closed.addEventListener("abort", () => this.clear());
  }

  /** A failure is shown in the task's place, unless the work has its own `onFailure`. */
  run<J extends JobName>(label: string, work: Work<J>): void {
    this.again = () => this.run(label, work);
    if (!work.waits || this.timer === undefined) this.startClock();
    this.label.textContent = label;
    this.bar.removeAttribute("value");
    this.lane.run<J>({
      ...work,
      onProgress: (done, total) => {
        if (total > 0) this.bar.value = done / total;
        else if (work.describe) this.label.textContent = work.describe(done);
      },
      onAnswer: (answer) => {
        if (!this.lane.isBusy) this.clear();
        work.onAnswer(answer);
      },
      onFailure: (failure) => {
        if (!this.lane.isBusy) this.clear();
        if (work.onFailure) work.onFailure(failure);
        else fill(this.element, h("div", { role: "alert" }, explain(failure)));
      },
    });
  }

  get isBusy(): boolean {
    return this.lane.isBusy;
  }

  cancel(): void {
    this.lane.cancel();
    this.clear();
  }

  private stop(): void {
    this.lane.stop();
    this.clear();
    const again = button("Start again", this.again);
    fill(this.element, div("working", h("span", {}, "Stopped."), again));
    again.focus();
  }

  private startClock(): void {
    this.clear();
    const start = performance.now();
    this.timer = window.setInterval(() => {
      this.time.textContent = `${Math.floor((performance.now() - start) / 1000)} s`;
      if (this.element.hasChildNodes()) return;
      const { label, time, stopButton, bar } = this;
      fill(this.element, div("working", label, time, stopButton, bar));
    }, TICK_MILLISECONDS);
  }

  private clear(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    fill(this.element);
  }
}
