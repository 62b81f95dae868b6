import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Something that lives as long as its component, whose end `closed` signals. */
export function useOwn<T>(make: (closed: AbortSignal) => T): T {
  const [{ own, closer }] = useState(() => {
    const closer = new AbortController();
    return { own: make(closer.signal), closer };
  });
  useLayoutEffect(() => () => closer.abort(), [closer]);
  return own;
}

/** The value of the latest render, for listeners that outlive one. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/** A `ref` that puts a canvas, which draws itself, first in an element. */
export function mounting(canvas: HTMLElement): (parent: HTMLElement | null) => void {
  return (parent) => {
    if (parent && canvas.parentElement !== parent) parent.prepend(canvas);
  };
}
