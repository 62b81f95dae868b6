// Runs a Rust test binary built for wasm32-unknown-unknown. It is given no imports, so it can reach no
// clock and no thread. It can't print either: a failed test traps, and the stack trace names it.
import { readFileSync } from "node:fs";

Error.stackTraceLimit = 40;
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
process.exitCode = instance.exports.main(0, 0);
console.log(`WebAssembly tests ended with code ${process.exitCode}`);
