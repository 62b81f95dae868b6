// The other side of crates/wasm/src/host.rs.

import { Failure } from "./failure.ts";

export type Progress = (done: number, total: number) => void;
export type Run = (job: string, question: unknown, file?: Uint8Array) => unknown;

interface Exports {
  memory: WebAssembly.Memory;
  run_job(nameLength: number, questionLength: number, fileLength: number): void;
}

/** The result throws a `Failure` for a refusal. After any other error it must not be used again. */
export async function instantiate(module: WebAssembly.Module, progress: Progress): Promise<Run> {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  let inputs: Uint8Array[] = [];
  let outputs: ArrayBuffer[] = [];
  // Addresses arrive as signed numbers.
  const bytes = (start: number, length: number) =>
    new Uint8Array(engines.memory.buffer, start >>> 0, length >>> 0);
  const host = {
    take(index: number, start: number, length: number) {
      bytes(start, length).set(inputs[index] ?? []);
    },
    give(start: number, length: number) {
      outputs.push(bytes(start, length).slice().buffer);
    },
    progress,
    random: () => crypto.getRandomValues(new BigInt64Array(1))[0],
  };
  const engines = (await WebAssembly.instantiate(module, { host })).exports as unknown as Exports;

  return (job, question, file = new Uint8Array()) => {
    const [name, json] = [encoder.encode(job), encoder.encode(JSON.stringify(question))];
    [inputs, outputs] = [[name, json, file], []];
    engines.run_job(name.length, json.length, file.length);
    const reply = decoder.decode(outputs.pop());
    const { Ok, Err } = JSON.parse(reply, (_, value) => (value?.$bytes ? outputs.shift() : value));
    if (Err) throw new Failure(Err.message, Err.command);
    return Ok;
  };
}
