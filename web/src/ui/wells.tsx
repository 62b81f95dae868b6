// Tetris wells as pictures.

import type { CaptionedField } from "../engine/jobs";

const LOOKS: Record<string, string> = {
  ".": "empty",
  "#": "filled",
  "@": "new",
  "*": "landing",
  "!": "blocked",
};

interface WellProps {
  /** From the top. A tetromino's letter has its usual colour, and a space is nothing. */
  rows: string[];
  label?: string;
  /** So many rows get walls. */
  height?: number;
  width?: string;
}

export function Well({ rows, label, height, width }: WellProps) {
  const square = (mark: string, x: number, y: number) =>
    mark !== " " && (
      <rect
        key={`${x},${y}`}
        class={LOOKS[mark] ?? `piece-${mark}`}
        x={x + 0.05}
        y={y + 0.05}
        width={0.9}
        height={0.9}
        rx={0.14}
      />
    );
  const [columns, margin] = [rows[0]?.length ?? 0, height ? 0.2 : 0];
  const viewBox = `${-margin} 0 ${columns + 2 * margin} ${rows.length + margin}`;
  const around = `M-.1 ${rows.length - (height ?? 0)}V${rows.length + 0.1}H${columns + 0.1}v-${height}.1`;
  return (
    <svg
      class="well"
      viewBox={viewBox}
      style={{ width, "--columns": columns }}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {height && <path class="walls" d={around} />}
      {rows.flatMap((marks, y) => [...marks].map((mark, x) => square(mark, x, y)))}
    </svg>
  );
}

export function Gallery({ fields, look = "" }: { fields: CaptionedField[]; look?: string }) {
  const figure = ([caption, rows]: CaptionedField) => (
    <li key={caption}>
      <Well rows={rows} label={`Rows from the top: ${rows.join(", ")}`} />
      <span>{caption}</span>
    </li>
  );
  return <ol class={`gallery ${look}`}>{fields.map(figure)}</ol>;
}
