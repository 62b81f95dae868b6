import { Failure } from "./failure";
import { instantiate, type Run } from "./instance";

export interface Order {
  module: WebAssembly.Module;
  job: string;
  question: unknown;
  file: Blob | undefined;
}

export type Report =
  | { kind: "progress"; done: number; total: number }
  | { kind: "answer"; answer: unknown }
  | { kind: "failure"; message: string; command: string | null }
  | { kind: "crash"; message: string };

const MILLISECONDS_BETWEEN_REPORTS = 80;

let run: Run | undefined;
let lastReport = 0;

function report(message: Report): void {
  self.postMessage(message);
}

function progress(done: number, total: number): void {
  if (performance.now() - lastReport < MILLISECONDS_BETWEEN_REPORTS) return;
  lastReport = performance.now();
  report({ kind: "progress", done, total });
}

async function contents(file: Blob): Promise<Uint8Array> {
  const unreadable = () => Promise.reject(new Failure("the file can't be read; is it a folder?"));
  return new Uint8Array(await file.arrayBuffer().catch(unreadable));
}

self.onmessage = async ({ data: { module, job, question, file } }: MessageEvent<Order>) => {
  try {
    run ??= await instantiate(module, progress);
    report({ kind: "answer", answer: run(job, question, file && (await contents(file))) });
  } catch (error) {
    if (error instanceof Failure) {
      report({ kind: "failure", message: error.message, command: error.command });
    } else {
      report({ kind: "crash", message: String(error) });
    }
  }
};
