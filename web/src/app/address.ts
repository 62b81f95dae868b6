// A page's state as an address: `#/page?key=value&…`. A key that is left out has its default.

import { Failure } from "../engine/failure";

export interface Key<T extends string = string> {
  fallback: T;
  expected: string;
  /** What its field is called, if that is not its name. */
  label?: string;
  accepts(text: string): boolean;
}

export type Keys = Record<string, Key>;
export type StateOf<K extends Keys> = { [Name in keyof K]: K[Name]["fallback"] };

/** The first is the default. */
export function choice<const T extends string>(...names: [T, ...T[]]): Key<T> {
  const accepts = (text: string) => names.some((name) => name === text);
  return { fallback: names[0], expected: `one of ${names.join(", ")}`, accepts };
}

export function whole(fallback: string, least: bigint, most: bigint): Key {
  const accepts = (text: string) =>
    /^\d{1,30}$/.test(text) && least <= BigInt(text) && BigInt(text) <= most;
  return { fallback, expected: `a whole number from ${least} to ${most}`, accepts };
}

export function matching(fallback: string, pattern: RegExp, expected: string): Key {
  return { fallback, expected, accepts: (text) => pattern.test(text) };
}

/** Text whose meaning is for the engines to judge. */
export function text(fallback: string, longest = 20_000): Key {
  const accepts = (value: string) => value.length <= longest;
  return { fallback, expected: `at most ${longest} characters`, accepts };
}

export function randomSeed(): string {
  return String(Math.floor(Math.random() * 1e6));
}

export function quoted(found: string): string {
  return `"${found.length > 24 ? `${found.slice(0, 24)}…` : found}"`;
}

export function requireValid(name: string, key: Key, value: string): string {
  if (value !== key.fallback && !key.accepts(value)) {
    throw new Failure(`${key.label ?? name}: found ${quoted(value)}, expected ${key.expected}`);
  }
  return value;
}

export function defaults(keys: Keys): Record<string, string> {
  return Object.fromEntries(Object.entries(keys).map(([name, key]) => [name, key.fallback]));
}

export function splitAddress(hash: string): { path: string; query: string } {
  const [path = "", ...rest] = hash.replace(/^#\/?/, "").split("?");
  return { path: path.replace(/\/$/, ""), query: rest.join("?") };
}

export function readState(keys: Keys, query: string): Record<string, string> {
  const [state, given] = [defaults(keys), new URLSearchParams(query)];
  for (const [name, value] of given) {
    if (!Object.hasOwn(keys, name)) {
      const known = Object.keys(keys).join(", ") || "none";
      throw new Failure(`found the key ${quoted(name)}; this page's keys are ${known}`);
    }
    if (given.getAll(name).length > 1) throw new Failure(`found the key ${name} twice`);
    state[name] = value;
  }
  return state;
}

export function writeAddress(path: string, keys: Keys, state: Record<string, string>): string {
  const changed = Object.entries(state).filter(([name, value]) => value !== keys[name]?.fallback);
  // These need no escape after a #, and a link is easier to read with them.
  const query = `${new URLSearchParams(changed)}`.replace(/%(2C|2F|3B)/g, decodeURIComponent);
  // Chat programs leave a link's final punctuation out of it.
  const ended = query.replace(/[,;.*]$/, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `#/${path}${ended && "?"}${ended}`;
}
