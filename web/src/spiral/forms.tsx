import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { ScreenProps } from "../app/page";
import { ask } from "../engine/direct";
import type { SpiralForm } from "../engine/jobs";
import { Hint, Segments } from "../ui/controls";
import type { State } from "./state";

type Form = Pick<State, "heading" | "turn">;

const SIDE = 4;
const HEADINGS = ["east", "south", "west", "north"] as const;
const FORMS = (["right", "left"] as const).flatMap((turn) =>
  HEADINGS.map((heading) => ({ heading, turn })),
);

const nameOf = ({ heading, turn }: Form) => `Start ${heading}, turn ${turn}`;

/** The eight forms, each as its own walk on a small square. */
export function FormPicker({ state, change }: ScreenProps<State>) {
  const faces = useMemo(() => {
    const face = (form: Form) => (
      <>
        <Walk {...form} side={SIDE} outward={false} />
        <small>
          {form.heading}
          <br />
          {form.turn}
        </small>
      </>
    );
    return Object.fromEntries(
      FORMS.map((it) => [nameOf(it), [face(it), nameOf(it)] as [JSX.Element, string]]),
    );
  }, []);
  const choose = (name: string) => change(FORMS.find((form) => nameOf(form) === name) ?? {});
  return (
    <>
      <Hint>Which way it starts, and which way it turns:</Hint>
      <Segments label="Form" look="forms" faces={faces} value={nameOf(state)} onChoose={choose} />
    </>
  );
}

function Walk(form: SpiralForm) {
  const points = Array.from({ length: SIDE ** 2 }, (_, index) => {
    const [x, y] = ask("spiral.find", [form, String(index + 1)]);
    return [x, SIDE + 1 - y];
  });
  const [cx, cy] = points[0] ?? [];
  return (
    <svg viewBox={`0.4 0.4 ${SIDE + 0.2} ${SIDE + 0.2}`} aria-hidden="true">
      <polyline points={points.join(" ")} />
      <circle cx={cx} cy={cy} r={0.42} />
    </svg>
  );
}
