import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type StateOf, text } from "../app/address";
import { definePage, type ScreenProps } from "../app/page";
import { ask } from "../engine/direct";
import { plainViewing } from "../tilings/state";
import { Button, Chips, Hint } from "../ui/controls";
import { PLAIN_TEXT } from "../ui/field";
import { FileButton } from "../ui/files";
import { Icon } from "../ui/icons";
import { reveal, Status, useTask } from "../ui/task";
import { grouped, sentence } from "../ui/words";

const MOST_CLAIMS_SHOWN = 50;
const keys = { name: text("", 1000), proof: text("", 1_000_000) };
type State = StateOf<typeof keys>;

const tiling = (region: string) => ask("tiling.save", [plainViewing(region), "proof"]);
const EXAMPLES: [label: string, name: string, make: () => ArrayBuffer][] = [
  ["A tiling", "tiling.json", () => tiling("aztec-2")],
  ["No tiling", "obstruction.json", () => tiling("contest-5-1-3-5")],
  [
    "A count",
    "count.json",
    () => ask("tiling.count", plainViewing("8x8").question)[1] as ArrayBuffer,
  ],
];

export const proofPage = definePage({
  path: "proof",
  title: "Check a proof",
  tab: { label: "Check", icon: "proof" },
  keys,
  check: ({ proof }) => proof && ask("proof.text", proof),
  Screen,
});

function Screen({ state, change }: ScreenProps<State>) {
  /** Files that are not in the address. They count only while it is the one that opening them made. */
  const [last, setOpened] = useState<{ name: string; files: File[]; text?: string }>();
  const [edit, setEdit] = useState<{ of: State; text: string }>();
  const opened = last?.name === state.name && !state.proof ? last : undefined;
  const edited = edit?.of === state ? edit.text : undefined;
  const linked = useMemo(() => state.proof && ask("proof.text", state.proof), [state.proof]);
  const shown = edited ?? (linked || opened?.text) ?? "";

  const file = opened?.files.length === 1 ? opened.files[0] : undefined;
  const packing = useTask("proof.pack", file ? file.name : null, { file });
  useLayoutEffect(() => {
    if (packing.answer) change({ proof: packing.answer }, "adjustment");
  }, [packing.answer, change]);

  const open = (files: File[], text?: string) => {
    const name = files
      .map((file) => file.name)
      .join(", ")
      .slice(0, 1000);
    if (change({ name, proof: "" })) setOpened({ name, files, text });
  };
  const unlinked = file && packing.answer !== null ? [] : (opened?.files ?? []);
  return (
    <div class="article">
      <h1>Check a proof</h1>
      <p class="intro">
        You needn't trust the engines. A small checker, which shares no code with them, reads a
        proof and says what it shows, or where it fails.
      </p>
      <div class="drop">
        <Icon name="proof" />
        <p>Drop proofs of tilings, counts or games here</p>
        <FileButton
          label="Choose a file"
          look="primary"
          command="gridproof verify"
          takesMany
          open={(first, others) => open([first, ...others])}
        />
        <Hint>It stays on this device.</Hint>
      </div>
      <div class="stack" role="status">
        <Status task={packing} label="Reading the file" />
        {edited !== undefined && <Hint>This text has not been checked.</Hint>}
        {edited === undefined && state.proof && (
          <Checked name={state.name || "the proof"} packed={state.proof} />
        )}
        {edited === undefined &&
          unlinked.map((own) => <Checked key={own} name={own.name} file={own} />)}
        {state.name && !state.proof && !opened && (
          <Hint>The link doesn't hold {state.name}. Open it again to check it.</Hint>
        )}
      </div>
      <Chips label="Examples">
        <Hint>Try one:</Hint>
        {EXAMPLES.map(([label, name, make]) => (
          <Button key={label} onPress={() => open([new File([make()], name)])}>
            {label}
          </Button>
        ))}
      </Chips>
      <label class="field">
        <span>Or paste a proof, or change this one</span>
        <textarea
          rows={7}
          {...PLAIN_TEXT}
          value={shown}
          onInput={({ currentTarget }) => setEdit({ of: state, text: currentTarget.value })}
        />
      </label>
      <Button onPress={() => open([new File([shown], "the text")], shown)}>Check the text</Button>
    </div>
  );
}

function Checked({ name, packed, file }: { name: string; packed?: string; file?: File }) {
  const task = useTask("proof.check", { name, packed: packed ?? null }, { file });
  if (!task.answer) return <Status task={task} label={`Checking ${name}`} />;
  const { valid, claims, reason } = task.answer;
  const lines = valid ? claims.slice(0, MOST_CLAIMS_SHOWN) : [reason ?? ""];
  const holds =
    claims.length > 1 ? `All ${grouped(claims.length)} proofs hold.` : "The proof holds.";
  return (
    <div class={valid ? "result good" : "result bad"} ref={reveal}>
      <Icon name={valid ? "tick" : "close"} />
      <div class="stack">
        <p class="verdict">{valid ? holds : "The proof is wrong."}</p>
        {[...lines.entries()].map(([number, line]) => (
          <p key={number}>{sentence(line)}</p>
        ))}
        {claims.length > lines.length && <p>And {grouped(claims.length - lines.length)} more.</p>}
        <Hint>
          {name}
          {file && " is not in the link, so a reload will forget it."}
        </Hint>
      </div>
    </div>
  );
}
