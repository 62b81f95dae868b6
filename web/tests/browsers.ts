import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path in the variable of that name, in capitals, or else of one of its programs on the PATH. */
export function findBrowser(name: string, programs: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = programs.flatMap((program) => folders.map((folder) => join(folder, program)));
  const path = process.env[name.toUpperCase()] ?? candidates.find(existsSync);
  if (!path) throw new Error(`Install ${name}, or set ${name.toUpperCase()} to its path.`);
  return path;
}
