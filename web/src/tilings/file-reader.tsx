// A region's file, and how it is read. The options belong to one file, and go with it.

import { useLayoutEffect, useState } from "preact/hooks";
import { type Key, requireValid, text, whole } from "../app/address";
import { Checkbox, Folded, Hint, Notes } from "../ui/controls";
import { Field, isBlocked } from "../ui/field";
import { FileButton } from "../ui/files";
import { notify } from "../ui/notice";
import { Status, useTask } from "../ui/task";

export interface Start {
  region: string;
  start(region: string): boolean;
}

const PLAIN = {
  cell: "",
  block: "",
  threshold: "",
  skipRows: "",
  skipColumns: "",
  asIs: false,
  invert: false,
};
const SKIPPED = whole("", 0n, 2n ** 31n);

export function FileReader({ region, start }: Start) {
  /** It is forgotten once the region is no longer the one that it gave, or was opened over. */
  const [last, setOpened] = useState<typeof PLAIN & { file: File; region: string }>();
  const opened = last?.region === region ? last : undefined;
  const { file, cell, block, threshold, skipRows, skipColumns, asIs, invert } = opened ?? {
    ...PLAIN,
    file: undefined,
  };
  const options = {
    cell: cell || null,
    block: Number(block) || null,
    threshold: threshold ? Number(threshold) : null,
    skipRows: Number(skipRows),
    skipColumns: Number(skipColumns),
    asIs,
    invert,
  };
  const task = useTask(
    "region.read",
    file && !isBlocked("file") ? { name: file.name, ...options } : null,
    { file },
  );
  const { answer, failure } = task;
  useLayoutEffect(() => {
    if (failure) notify(failure, "That file can't be opened.");
    if (answer && opened && start(answer[0])) setOpened({ ...opened, region: answer[0] });
  }, [answer, failure]);
  useLayoutEffect(() => setOpened((it) => (it?.region === region ? it : undefined)), [region]);

  const set = (patch: Partial<typeof PLAIN>) => setOpened((it) => it && { ...it, ...patch });
  const option = (
    label: string,
    name: Exclude<keyof typeof PLAIN, "asIs" | "invert">,
    key: Key,
  ) => {
    const apply = (typed: string) => {
      set({ [name]: requireValid(label, key, typed) });
      return true;
    };
    return (
      <Field
        label={label}
        part="file"
        value={opened?.[name] ?? ""}
        apply={apply}
        numeric={name !== "cell"}
      />
    );
  };
  return (
    <>
      <FileButton
        label="Open a file"
        command="gridproof domino tile"
        open={(file) => setOpened({ ...PLAIN, file, region })}
      />
      <Hint>
        Or drop one here: a drawing, a CSV table, an .npy array, a PNG or PBM picture, or a saved
        tiling by dominoes.
      </Hint>
      {!failure && <Status task={task} label="Reading the file" />}
      {file && (
        <div class="stack opened" key={file}>
          <Notes notes={answer?.[1] ?? []} />
          <Folded
            title={`How ${file.name} is read`}
            isNeeded={
              Object.values(options).some(Boolean) || / --[a-z]/.test(failure?.message ?? "")
            }
          >
            <div class="row">
              {option("Cell marks (--cell)", "cell", text(""))}
              {option("--skip-rows", "skipRows", SKIPPED)}
              {option("--skip-columns", "skipColumns", SKIPPED)}
            </div>
            <Checkbox
              label="Leave nothing out (--as-is)"
              isOn={asIs}
              onSet={(asIs) => set({ asIs })}
            />
            <div class="row">
              {option("Pixels a cell (--block)", "block", whole("", 1n, 2n ** 31n))}
              {option("Darker than (--threshold)", "threshold", whole("", 0n, 255n))}
            </div>
            <Checkbox
              label="The other pixels (--invert)"
              isOn={invert}
              onSet={(invert) => set({ invert })}
            />
          </Folded>
        </div>
      )}
    </>
  );
}
