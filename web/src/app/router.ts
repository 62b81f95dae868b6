// Keeps the address and the screen in step. No state is shown before it has been checked.

import { Failure } from "../engine/failure";
import { clearNotice, notify } from "../ui/notice";
import { defaults, quoted, readState, requireValid, splitAddress, writeAddress } from "./address";
import type { Change, Page, Screen } from "./page";
import type { Shell } from "./shell";
import { recall, remember } from "./storage";

type State = Record<string, string>;

const RETRY_MILLISECONDS = 1000;

export function startRouter(pages: Page[], shell: Shell): void {
  let current: { page: Page; screen: Screen<State>; closer: AbortController } | undefined;
  let state: State = {};
  let retry: number | undefined;

  function check(page: Page, wanted: State): State {
    for (const [name, key] of Object.entries(page.keys))
      requireValid(name, key, wanted[name] ?? "");
    page.check?.(wanted);
    return wanted;
  }

  /** Browsers refuse a burst of changes to the history, some of them silently. */
  function record(address: string, method: "pushState" | "replaceState"): void {
    clearTimeout(retry);
    if (location.hash === address) return;
    try {
      history[method](null, "", address);
    } catch {}
    if (location.hash !== address) {
      retry = window.setTimeout(() => record(address, method), RETRY_MILLISECONDS);
    }
  }

  function show(page: Page, wanted: State, method: "pushState" | "replaceState"): void {
    const address = writeAddress(page.path, page.keys, wanted);
    state = wanted;
    record(address, method);
    remember("sessionStorage", page.path, address);
    if (current?.page !== page) {
      current?.closer.abort();
      const closer = new AbortController();
      current = { page, closer, screen: page.create(changer(page, closer.signal), closer.signal) };
      shell.present(page, current.screen.element);
    }
    shell.link(page, address);
    current.screen.show(wanted);
  }

  function changer(page: Page, closed: AbortSignal): Change<State> {
    return (patch, kind = "step") => {
      if (closed.aborted) return false;
      const wanted = { ...state, ...patch } as State;
      try {
        check(page, wanted);
      } catch (error) {
        notify(Failure.from(error));
        return false;
      }
      if (kind === "step") clearNotice();
      show(page, wanted, kind === "step" ? "pushState" : "replaceState");
      return true;
    };
  }

  function lastState(page: Page): State {
    try {
      const { query } = splitAddress(recall("sessionStorage", page.path) ?? "");
      return check(page, readState(page.keys, query));
    } catch {
      return defaults(page.keys);
    }
  }

  function follow(): void {
    const { path, query } = splitAddress(location.hash);
    const page = pages.find((candidate) => candidate.path === path);
    let wanted: State;
    try {
      if (!page) throw new Failure(`there is no page ${quoted(path)}`);
      wanted = check(page, readState(page.keys, query));
    } catch (error) {
      const kept = current?.page ?? page ?? (pages[0] as Page);
      show(kept, current ? state : lastState(kept), "replaceState");
      notify(Failure.from(error), "That link can't be opened.");
      return;
    }
    clearNotice();
    show(page, wanted, "replaceState");
  }

  for (const page of pages) {
    shell.link(page, recall("sessionStorage", page.path) ?? `#/${page.path}`);
  }
  shell.onDrop((file) => {
    if (current?.screen.open) current.screen.open(file);
    else notify(new Failure("this page takes no files; Dominoes, Perfect clears and Check do"));
  });
  addEventListener("popstate", follow);
  follow();
}
