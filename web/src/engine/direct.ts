// The engines on the page's own thread, for jobs that take no time to speak of.

import url from "@engines?url";
import { Failure } from "./failure";
import { instantiate, type Run } from "./instance";
import type { Answer, JobName, Question } from "./jobs";

export let module: WebAssembly.Module;
let run: Run;

export async function loadEngines(): Promise<void> {
  // Not compileStreaming, which fails on hosts that don't know the file's type.
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  module = await WebAssembly.compile(await response.arrayBuffer());
  await restart();
}

async function restart(): Promise<void> {
  run = await instantiate(module, () => {});
}

export function ask<J extends JobName>(job: J, question: Question<J>): Answer<J> {
  try {
    return run(job, question) as Answer<J>;
  } catch (error) {
    if (!(error instanceof Failure)) void restart();
    throw error;
  }
}
