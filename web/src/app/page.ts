import type { ComponentType } from "preact";
import type { IconName } from "../ui/icons";
import type { Keys, StateOf } from "./address";

/**
 * Changes the state, and with it the address. Back undoes a `"step"`, and passes over an `"adjustment"`.
 * A state that is refused gets a message, and the result is false.
 */
export type Change<S> = (patch: Partial<S>, kind?: "step" | "adjustment") => boolean;

export interface ScreenProps<S> {
  /** It has passed the page's check. */
  state: S;
  change: Change<S>;
}

export interface Page<K extends Keys = Keys> {
  path: string;
  title: string;
  /** Its entry in the navigation. */
  tab?: { label: string; icon: IconName };
  keys: K;
  /** Throws a `Failure` for a state that can't be shown. */
  check?(state: StateOf<K>): void;
  Screen: ComponentType<ScreenProps<StateOf<K>>>;
}

/** Checks a page against its own keys, and then forgets their types. */
export function definePage<K extends Keys>(page: Page<K>): Page {
  return page as unknown as Page;
}
