import { module } from "./direct";
import { Failure } from "./failure";
import type { Progress } from "./instance";
import type { Answer, JobName, Question } from "./jobs";
import type { Order, Report } from "./worker";

interface Job<J extends JobName> {
  job: J;
  question: Question<J>;
  file?: Blob;
  /** Lets the job before it finish and be heard, rather than take its place. */
  waits?: boolean;
  onAnswer(answer: Answer<J>): void;
  onFailure?(failure: Failure): void;
  onProgress?: Progress;
}

/** An unwanted job gets this long to finish, which saves starting another worker. */
const GRACE_MILLISECONDS = 100;

/** A worker that does one job at a time. Of the jobs that wait, only the latest is kept. */
export class Lane {
  private worker: Worker | undefined;
  private running: Job<JobName> | undefined;
  private next: Job<JobName> | undefined;
  /** Set while the running job is unwanted. */
  private grace: number | undefined;

  constructor(closed: AbortSignal) {
    closed.addEventListener("abort", () => this.stop());
  }

  get isBusy(): boolean {
    return this.next !== undefined || (this.running !== undefined && this.grace === undefined);
  }

  run<J extends JobName>(job: Job<J>): void {
    if (!job.waits) this.cancel();
    this.next = job;
    if (!this.running) this.advance();
  }

  /** No job that was given so far will be heard of again. */
  cancel(): void {
    this.next = undefined;
    if (!this.running) return;
    this.grace ??= window.setTimeout(() => {
      this.endWorker();
      this.advance();
    }, GRACE_MILLISECONDS);
  }

  stop(): void {
    this.next = undefined;
    this.endWorker();
    this.advance();
  }

  private endWorker(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
  }

  private advance(): void {
    clearTimeout(this.grace);
    [this.running, this.next, this.grace] = [this.next, undefined, undefined];
    if (!this.running) return;
    if (!this.worker) {
      this.worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      this.worker.onmessage = (event: MessageEvent<Report>) => this.hear(event.data);
      this.worker.onerror = () => this.hear({ kind: "crash", message: "the worker did not start" });
    }
    const { job, question, file } = this.running;
    this.worker.postMessage({ module, job, question, file } satisfies Order);
  }

  private hear(report: Report): void {
    const job = this.grace === undefined ? this.running : undefined;
    if (report.kind === "progress") {
      job?.onProgress?.(report.done, report.total);
      return;
    }
    if (report.kind === "crash") this.endWorker();
    this.advance();
    if (report.kind === "answer") {
      job?.onAnswer(report.answer as Answer<JobName>);
    } else if (report.kind === "failure") {
      job?.onFailure?.(new Failure(report.message, report.command));
    } else {
      job?.onFailure?.(
        new Failure(`the work broke off, perhaps out of memory (${report.message})`),
      );
    }
  }
}
