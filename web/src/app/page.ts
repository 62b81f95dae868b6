import type { IconName } from "../ui/icons";
import type { Keys, StateOf } from "./address";

/**
 * Changes the state, and with it the address. Back undoes a `"step"`, and passes over an `"adjustment"`.
 * A state that is refused gets a message, and the result is false.
 */
export type Change<S> = (patch: Partial<S>, kind?: "step" | "adjustment") => boolean;

export interface Screen<S> {
  element: HTMLElement;
  /** Called with each state that has passed the page's check. */
  show(state: S): void;
  /** Takes a file that was dropped anywhere on the page. */
  open?(file: File): void;
}

export interface Page<K extends Keys = Keys> {
  path: string;
  title: string;
  /** Its entry in the navigation. */
  tab?: { label: string; icon: IconName };
  keys: K;
  /** Throws a `Failure` for a state that can't be shown. */
  check?(state: StateOf<K>): void;
  /** The screen lives until the user leaves the page, which `closed` signals. */
  create(change: Change<StateOf<K>>, closed: AbortSignal): Screen<StateOf<K>>;
}

/** Checks a page against its own keys, and then forgets their types. */
export function definePage<K extends Keys>(page: Page<K>): Page {
  return page as unknown as Page;
}
