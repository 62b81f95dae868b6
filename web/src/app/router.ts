// Keeps the address and the route in step. No state is shown before it has been checked.

import { signal } from "@preact/signals";
import { Failure } from "../engine/failure";
import { forgetRefusals } from "../ui/field";
import { attempt, clearNotice, notify } from "../ui/notice";
import { defaults, quoted, readState, requireValid, splitAddress, writeAddress } from "./address";
import type { Change, Page } from "./page";
import { recall, remember } from "./storage";

type State = Record<string, string>;

const RETRY_MILLISECONDS = 1000;

/** What every screen is drawn from. */
export const route = signal<{ page: Page; state: State }>();
let retry: number | undefined;

function check(page: Page, wanted: State): State {
  for (const [name, key] of Object.entries(page.keys)) requireValid(name, key, wanted[name] ?? "");
  page.check?.(wanted);
  return wanted;
}

/** Browsers refuse a burst of changes to the history, some of them silently. */
function record(address: string, isStep: boolean): void {
  clearTimeout(retry);
  if (location.hash === address) return;
  try {
    if (isStep) history.pushState("step", "", address);
    else history.replaceState(history.state, "", address);
  } catch {}
  if (location.hash !== address) {
    retry = window.setTimeout(() => record(address, isStep), RETRY_MILLISECONDS);
  }
}

function show(page: Page, state: State, isStep: boolean): void {
  const address = writeAddress(page.path, page.keys, state);
  record(address, isStep);
  remember("sessionStorage", page.path, address);
  route.value = { page, state };
}

/** Where a page was left. */
export function lastAddress(page: Page): string {
  return recall("sessionStorage", page.path) ?? `#/${page.path}`;
}

export function changer(page: Page): Change<State> {
  return (patch, kind = "step") => {
    const now = route.peek();
    const wanted =
      now?.page === page && attempt(() => check(page, { ...now.state, ...patch } as State));
    if (!wanted) return false;
    if (kind === "step") clearNotice();
    forgetRefusals(Object.keys(patch));
    show(page, wanted, kind === "step");
    return true;
  };
}

/** As Back does, but it never leaves the screen. */
export function undo(): void {
  if (history.state === "step") history.back();
}

export function startRouter(pages: Page[]): void {
  function lastState(page: Page): State {
    try {
      return check(page, readState(page.keys, splitAddress(lastAddress(page)).query));
    } catch {
      return defaults(page.keys);
    }
  }

  function follow(): void {
    const { path, query } = splitAddress(location.hash);
    const page = pages.find((candidate) => candidate.path === path);
    try {
      if (!page) throw new Failure(`there is no page ${quoted(path)}`);
      show(page, check(page, readState(page.keys, query)), false);
      forgetRefusals();
      clearNotice();
    } catch (error) {
      const kept = route.peek()?.page ?? page ?? (pages[0] as Page);
      show(kept, route.peek()?.state ?? lastState(kept), false);
      notify(Failure.from(error), "That link can't be opened.");
    }
  }

  addEventListener("popstate", follow);
  follow();
}
