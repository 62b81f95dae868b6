// A field from a fumen, a drawing or a file. A fumen's comment may set the rest of the question.

import { useLayoutEffect, useState } from "preact/hooks";
import { requireValid, whole } from "../app/address";
import type { ScreenProps } from "../app/page";
import { Notes, Section } from "../ui/controls";
import { Field, isBlocked } from "../ui/field";
import { FileButton } from "../ui/files";
import { notify } from "../ui/notice";
import { Status, useTask } from "../ui/task";
import { MOST_LINES, type State } from "./state";

const LINES = whole("", 1n, BigInt(MOST_LINES));

export function FieldReader({ state, change }: ScreenProps<State>) {
  /** It is forgotten once the field is no longer the one that it gave, or was opened over. */
  const [last, setOpened] = useState<{
    name: string;
    file?: Blob;
    text: string;
    lines: string;
    field: string;
  }>();
  const opened =
    last?.field === state.field ? last : { name: "", text: "", lines: "", field: state.field };
  const { name, file, text, lines } = opened;
  const task = useTask(
    "clear.field",
    file && !isBlocked("lines") ? { name, lines: Number(lines) || null } : null,
    { file },
  );
  const { answer, failure } = task;
  useLayoutEffect(() => {
    if (failure) notify(failure, "That field can't be read.");
    if (!answer) return;
    const { rows, queue, moves, hold } = answer;
    const said = {
      ...(queue && { queue }),
      ...(moves && { moves }),
      ...(hold !== null && ({ hold: hold ? "yes" : "no" } as const)),
    };
    if (change({ field: rows.join("/"), ...said })) setOpened({ ...opened, field: rows.join("/") });
  }, [answer, failure]);
  useLayoutEffect(
    () => setOpened((it) => (it?.field === state.field ? it : undefined)),
    [state.field],
  );

  const set = (patch: Partial<typeof opened>) => {
    // The lines are typed for one field, before it or after it.
    setOpened({ ...opened, ...("file" in patch && file && { lines: "" }), ...patch });
    return true;
  };
  const paste = (text: string) =>
    set({ name: "the text", text, file: text ? new Blob([text]) : undefined });
  return (
    <Section title="Field">
      <div class="stack opened">
        <Field
          label="Paste a fumen, or rows"
          part="paste"
          value={text}
          apply={paste}
          appliesOnPaste
          rows={2}
          placeholder="v115@…"
        />
        <Field
          label="Its lines to clear"
          part="lines"
          value={lines}
          apply={(typed) => set({ lines: requireValid("its lines", LINES, typed) })}
          numeric
          placeholder="4"
        />
        <Notes notes={answer?.notices ?? []} />
      </div>
      <FileButton
        label="Open a file"
        command="gridproof tetris clear"
        open={(file) => set({ name: file.name, text: "", file })}
      />
      {!failure && <Status task={task} label="Reading the field" />}
    </Section>
  );
}
