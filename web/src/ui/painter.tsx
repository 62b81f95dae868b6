import { useRef, useState } from "preact/hooks";
import type { Pair } from "../engine/jobs";
import { clamp, squaresBetween } from "./camera";
import { listenForGestures } from "./gestures";
import { useLatest, useOwn } from "./hooks";
import { ARROWS } from "./viewport";

const WIDTH = 10;

function painted(rows: string[], squares: Pair[], mark: string): string[] {
  const isPainted = (x: number, y: number) => squares.some((it) => it[0] === x && it[1] === y);
  return rows.map((row, y) => [...row].map((own, x) => (isPainted(x, y) ? mark : own)).join(""));
}

/** Squares to paint by dragging, or with the arrows and Space. Its rows are like `XXXX______`. */
export function Painter(props: { label: string; rows: string[]; onStroke(rows: string[]): void }) {
  const [[draft, setDraft], [cursor, setCursor]] = [useState<string[]>(), useState(0)];
  const [latest, element] = [useLatest(props), useRef<HTMLElement | null>(null)];
  const attach = useOwn(() => (own: HTMLElement | null) => {
    element.current = own;
    if (!own) return;
    const place = ([x, y]: Pair): Pair => [
      (x / own.offsetWidth) * WIDTH,
      (y / own.offsetHeight) * latest.current.rows.length,
    ];
    listenForGestures(own, {
      press(point) {
        let [last, rows] = [place(point), latest.current.rows];
        const mark = rows[Math.floor(last[1])]?.[Math.floor(last[0])] === "X" ? "_" : "X";
        const extend = (to: Pair) => {
          [rows, last] = [painted(rows, squaresBetween(last, place(to)), mark), place(to)];
          setDraft(rows);
        };
        const finish = () => {
          setDraft(undefined);
          latest.current.onStroke(rows);
        };
        extend(point);
        return { extend, finish, cancel: () => setDraft(undefined) };
      },
    });
  });
  const rows = draft ?? props.rows;
  const square = (mark: string, index: number) => {
    const [x, y] = [index % WIDTH, Math.floor(index / WIDTH)];
    const onKeyDown = (event: KeyboardEvent) => {
      const arrow = ARROWS[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (arrow) {
        const next =
          clamp(y + arrow[1], 0, rows.length - 1) * WIDTH + clamp(x + arrow[0], 0, WIDTH - 1);
        (element.current?.children[next] as HTMLElement | undefined)?.focus();
      } else if (event.key === " " || event.key === "Enter") {
        props.onStroke(painted(rows, [[x, y]], mark === "X" ? "_" : "X"));
      } else {
        return;
      }
      event.preventDefault();
    };
    return (
      <div
        key={index}
        role="checkbox"
        aria-checked={mark === "X"}
        aria-label={`Column ${x + 1}, row ${rows.length - y}`}
        tabIndex={index === cursor % (rows.length * WIDTH) ? 0 : -1}
        onFocus={() => setCursor(index)}
        onKeyDown={onKeyDown}
      />
    );
  };
  return (
    <div class="painter" role="group" aria-label={props.label} ref={attach}>
      {[...rows.join("")].map(square)}
    </div>
  );
}
