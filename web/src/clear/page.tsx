import { definePage, type ScreenProps } from "../app/page";
import { ask } from "../engine/direct";
import type { ClearChance } from "../engine/jobs";
import { CopyButton } from "../ui/clipboard";
import { Button, Checkbox, Chips, Hint, Options, Section, Segments } from "../ui/controls";
import { Blocked, Field, isBlocked } from "../ui/field";
import { Painter } from "../ui/painter";
import { Status, useTask } from "../ui/task";
import { Gallery } from "../ui/wells";
import { FieldReader } from "./field-reader";
import { keys, MOST_LINES, questionOf, type State } from "./state";

const EMPTY_ROW = "__________";
const PATTERNS =
  "T is that piece, [SZ] is one of these, and * is any. *p4 is four different pieces in every order. For one queue, such as TIOS, the moves are shown.";
const LISTS = { solutions: "Solutions", minimal: "Minimal set", saves: "Saves" };
const KICKS = { srs: "Standard", jstris: "Jstris", tetrio: "TETR.IO", none: "None" };

export const clearPage = definePage({
  path: "clear",
  title: "Perfect clears",
  tab: { label: "Clears", icon: "clear" },
  keys,
  check: (state) => ask("clear.check", questionOf(state)),
  Screen,
});

function Screen({ state, change }: ScreenProps<State>) {
  const task = useTask("clear.chance", isBlocked("queue") ? null : questionOf(state));
  const [rows, chance] = [state.field.split("/"), task.answer];
  const setRows = (next: string[]) => change({ field: next.join("/") });
  return (
    <div class="workspace">
      <div class="stage sheet">
        <div class="lead">
          <div class="stack">
            <Painter label="The field" rows={rows} onStroke={setRows} />
            <Chips label="Lines">
              <Button
                disabled={rows.length === MOST_LINES}
                onPress={() => setRows([EMPTY_ROW, ...rows])}
              >
                Add a line
              </Button>
              <Button disabled={rows.length === 1} onPress={() => setRows(rows.slice(1))}>
                Remove a line
              </Button>
              <Button onPress={() => setRows(rows.map(() => EMPTY_ROW))}>Empty</Button>
            </Chips>
          </div>
          <div class="stack">
            <div class="stack" role="status">
              <Blocked by={["queue"]} />
              {chance && (
                <>
                  <p class="verdict">{chance.headline}</p>
                  <progress aria-label="The chance" value={chance.cleared} max={chance.queues} />
                </>
              )}
            </div>
            <Status task={task} label="Trying the queues" />
            {chance && <Failing {...chance} />}
          </div>
        </div>
        <div class="stack found">
          {chance?.steps && (
            <>
              <h2>The moves</h2>
              <Gallery fields={chance.steps} />
            </>
          )}
          {chance && !chance.steps && chance.cleared > 0 && <List state={state} change={change} />}
        </div>
      </div>
      <div class="panel">
        <section>
          <h1>Perfect clears</h1>
          <p>Paint a field. How often can the next pieces fill it, and leave nothing?</p>
        </section>
        <Section title="Pieces">
          <Field
            label="Queues"
            part="queue"
            value={state.queue}
            apply={(queue) => change({ queue })}
          />
          <Hint>{PATTERNS}</Hint>
          <Options
            label="Moves"
            faces={{ srs: "SRS", slide: "Slide", drop: "Drop" }}
            value={state.moves}
            onChoose={(moves) => change({ moves })}
          />
          {state.moves === "srs" && (
            <Options
              label="Kicks"
              faces={KICKS}
              value={state.kicks}
              onChoose={(kicks) => change({ kicks })}
            />
          )}
          <Checkbox
            label="Hold"
            isOn={state.hold === "yes"}
            onSet={(isOn) => change({ hold: isOn ? "yes" : "no" })}
          />
        </Section>
        <FieldReader state={state} change={change} />
      </div>
    </div>
  );
}

function Failing({ queues, cleared, failing }: ClearChance) {
  if (cleared === queues || queues === 1) return null;
  return (
    <div class="stack">
      <h2>
        {queues - cleared > failing.length ? "The first queues that fail" : "Queues that fail"}
      </h2>
      <p class="queues">{failing.join(" ")}</p>
    </div>
  );
}

function List({ state, change }: ScreenProps<State>) {
  const [solutions, minimal, saves] = Object.keys(LISTS).map((name) => name === state.list) as [
    boolean,
    boolean,
    boolean,
  ];
  const task = useTask("clear.list", [questionOf(state), { solutions, minimal, saves }]);
  const { answer } = task;
  return (
    <>
      <Segments
        label="List"
        faces={LISTS}
        value={state.list}
        onChoose={(list) => change({ list })}
      />
      <Status
        task={task}
        label={minimal ? "Looking for the smallest set" : "Listing the solutions"}
      />
      {answer && (
        <>
          <Hint>{answer.title}</Hint>
          <Gallery fields={answer.fields} />
        </>
      )}
      {answer?.fumen && (
        <Chips label="The set">
          <CopyButton label="Copy as one fumen" text={() => answer.fumen ?? ""} />
        </Chips>
      )}
    </>
  );
}
