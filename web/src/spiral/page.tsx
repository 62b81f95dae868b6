import { useLayoutEffect, useState } from "preact/hooks";
import { quoted, requireValid, whole } from "../app/address";
import { definePage, type ScreenProps } from "../app/page";
import { ask } from "../engine/direct";
import { Failure } from "../engine/failure";
import { CopyButton } from "../ui/clipboard";
import { Button, Checkbox, Chips, Hint, Section, Segments } from "../ui/controls";
import { Blocked, Field, Form, isBlocked } from "../ui/field";
import { mounting, useOwn } from "../ui/hooks";
import { attempt } from "../ui/notice";
import { ZoomButtons } from "../ui/zoom";
import { FormPicker } from "./forms";
import { spiralMap } from "./map";
import { formOf, keys, LARGEST_SIDE, type State, windowOf } from "./state";

const TYPED = ["side", "x", "y"];
const HOW = "Scroll or pinch to zoom. With Select, drag out a window.";
const MOST_CELLS_PREVIEWED = 900;
const SIDES: [string, number][] = [
  ["5", 5],
  ["101", 101],
  ["A million", 1e6],
  ["2³² − 1", LARGEST_SIDE],
];

export const spiralPage = definePage({
  path: "spiral",
  title: "Spiral",
  tab: { label: "Spiral", icon: "spiral" },
  keys,
  check(state) {
    const [form, { xs, ys }] = [formOf(state), windowOf(state)];
    ask("spiral.at", [form, xs[0], ys[0]]);
    ask("spiral.at", [form, xs[1], ys[1]]);
    if (xs[0] > xs[1] || ys[0] > ys[1]) throw new Failure("the window ends before it starts");
  },
  Screen,
});

function windowText(state: State): string {
  return new TextDecoder().decode(
    ask("spiral.window", { form: formOf(state), ...windowOf(state) }),
  );
}

function describe(state: State, cells: number): [headline: string, detail: string] {
  const { xs, ys } = windowOf(state);
  if (cells === 1) {
    return [
      windowText(state).trim(),
      `is in column ${xs[0]} and row ${ys[0]}, from the south-west.`,
    ];
  }
  if (!state.x && !state.y)
    return [`1 to ${BigInt(state.side) ** 2n}`, "Choose a cell to read its number."];
  return [
    `A window of ${xs[1] - xs[0] + 1} × ${ys[1] - ys[0] + 1}`,
    `Columns ${xs.join(" to ")} and rows ${ys.join(" to ")}, from the south-west.`,
  ];
}

function Screen({ state, change }: ScreenProps<State>) {
  const map = useOwn((closed) => spiralMap(change, closed));
  const [tool, setTool] = useState<"move" | "select">("move");
  useLayoutEffect(() => map.show(state, tool), [map, state, tool]);
  const { xs, ys } = windowOf(state);
  const [cells, blocked] = [(xs[1] - xs[0] + 1) * (ys[1] - ys[0] + 1), isBlocked(...TYPED)];
  const [headline, detail] = describe(state, cells);

  const resize = (side: string) => change({ side, x: "", y: "", at: "" });
  const within = whole("1", 1n, BigInt(state.side));
  const goToCell = ([x = "", y = ""]: string[]) =>
    map.choose({ x: requireValid("Column x", within, x), y: requireValid("Row y", within, y) });
  const find = ([number = ""]: string[]) =>
    goToCell(ask("spiral.find", [formOf(state), number]).map(String));
  const range = (part: "x" | "y", example: string) => {
    const { label } = keys[part];
    const apply = (typed: string) => {
      const text = requireValid(part, keys[part], typed.replace(/^all$/i, ""));
      if (text && !text.split("..").every(within.accepts)) {
        throw new Failure(
          `${label}: found ${quoted(text)}, expected numbers from 1 to ${state.side}`,
        );
      }
      return map.choose({ [part]: text });
    };
    return (
      <Field
        label={label}
        part={part}
        value={state[part]}
        apply={apply}
        placeholder={`all, or ${example}`}
      />
    );
  };

  return (
    <div class="workspace">
      <div class="stage">
        <div class="view" ref={mounting(map.viewport.canvas)} />
        <div class="bar">
          <Segments
            label="Tool"
            faces={{ move: "Move", select: "Select" }}
            value={tool}
            onChoose={setTool}
          />
          <Hint>{HOW}</Hint>
          <ZoomButtons viewport={map.viewport} />
        </div>
      </div>
      <div class="panel">
        <section>
          <h1>Spiral</h1>
          <div class="stack" role="status">
            <Blocked by={TYPED} />
            {!blocked && (
              <>
                <p class="verdict">{headline}</p>
                <p>{detail}</p>
              </>
            )}
          </div>
          <p class="hint narrow-only">{HOW}</p>
        </section>
        <Section title="The square">
          <Field label="Side" part="side" value={state.side} apply={resize} numeric />
          <Chips label="Sides to try">
            {SIDES.map(([label, side]) => (
              <Button key={label} onPress={() => resize(`${side}`)}>
                {label}
              </Button>
            ))}
          </Chips>
          <FormPicker state={state} change={change} />
          <Checkbox
            label="Count from the middle, as Ulam did"
            isOn={state.outward === "yes"}
            onSet={(isOn) => change({ outward: isOn ? "yes" : "no" })}
          />
        </Section>
        <Section title="Go to">
          <Form action="Go" labels={["Column x", "Row y"]} submit={goToCell} />
          <Form action="Find" labels={["Number"]} submit={find} />
        </Section>
        <Section title="Window">
          <div class="row">
            {range("x", "2..4")}
            {range("y", "2..3")}
          </div>
          <CopyButton
            label="Copy the window"
            disabled={blocked}
            text={() => attempt(() => windowText(state))}
          />
          {!blocked && cells <= MOST_CELLS_PREVIEWED && (
            <pre tabIndex={0} role="group" aria-label="The window as text">
              {windowText(state)}
            </pre>
          )}
        </Section>
      </div>
    </div>
  );
}
