// Text fields. One whose text is refused keeps it, marked, and blocks whatever depends on it.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Hint } from "./controls";
import { attempt } from "./notice";

/** By label: the part of the state that the field sets, and the text. */
const refusals = signal<Record<string, { part: string; text: string }>>({});

/** When these parts of the state have been set, or all of them. */
export function forgetRefusals(parts?: string[]): void {
  const all = Object.entries(refusals.peek());
  refusals.value = Object.fromEntries(all.filter(([, it]) => parts && !parts.includes(it.part)));
}

/** Whether a field for one of these parts of the state holds text that was refused. */
export function isBlocked(...parts: string[]): boolean {
  return Object.values(refusals.value).some(({ part }) => parts.includes(part));
}

/** Whether keys are meant for a field. */
export function isTyping(): boolean {
  return Boolean(document.activeElement?.matches("input:not([type]), textarea"));
}

export function Blocked({ by }: { by: string[] }) {
  const [label] = Object.entries(refusals.value).find(([, it]) => by.includes(it.part)) ?? [];
  return label ? (
    <Hint>No answer until “{label}” is mended. Escape there takes it back.</Hint>
  ) : null;
}

function refuse(label: string, refusal?: { part: string; text: string }): void {
  const { [label]: _, ...others } = refusals.peek();
  refusals.value = refusal ? { ...others, [label]: refusal } : others;
}

export interface FieldLooks {
  numeric?: boolean;
  placeholder?: string;
  rows?: number;
}

interface FieldProps extends FieldLooks {
  label: string;
  /** The key that it sets. */
  part: string;
  value: string;
  /** It refuses by returning false or throwing a `Failure`. */
  apply(text: string): boolean;
  appliesOnPaste?: boolean;
}

export const PLAIN_TEXT = {
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: false,
} as const;

/** Applies its text on Enter, or on leaving it. */
export function Field(props: FieldProps) {
  const { label, part, value, numeric, placeholder, rows } = props;
  const [typed, setTyped] = useState<string>();
  const unapplied = useRef<string | undefined>(undefined);
  const type = (text?: string) => {
    unapplied.current = text;
    setTyped(text);
  };
  useLayoutEffect(() => type(), [value]);
  useLayoutEffect(() => () => refuse(label), [label]);
  const finish = () => {
    const text = unapplied.current;
    if (text === undefined) return;
    const isTaken = attempt(() => props.apply(rows ? text.trimEnd() : text.trim()));
    refuse(label, isTaken ? undefined : { part, text });
    type();
  };
  const refused = refusals.value[label];
  const attributes = {
    ...PLAIN_TEXT,
    placeholder,
    inputMode: numeric ? "numeric" : undefined,
    value: typed ?? refused?.text ?? value,
    "aria-invalid": refused ? true : undefined,
    onBlur: finish,
    onInput(event: Event) {
      type((event.target as HTMLInputElement).value);
      if (props.appliesOnPaste && (event as InputEvent).inputType === "insertFromPaste") finish();
    },
    onKeyDown({ key }: KeyboardEvent) {
      if (key === "Enter" && !rows) finish();
      if (key !== "Escape") return;
      type();
      refuse(label);
    },
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it holds one of the two
    <label class="field">
      <span>{label}</span>
      {rows ? <textarea rows={rows} {...attributes} /> : <input {...attributes} />}
    </label>
  );
}

/** Numbers that Enter or their button submits together. They are no part of the state. */
export function Form(props: { action: string; labels: string[]; submit(texts: string[]): void }) {
  const onSubmit = (event: Event) => {
    event.preventDefault();
    const inputs = [...(event.target as HTMLElement).querySelectorAll("input")];
    attempt(() => props.submit(inputs.map((input) => input.value.trim())));
  };
  const field = (label: string) => (
    <label key={label} class="field">
      <span>{label}</span>
      <input inputMode="numeric" {...PLAIN_TEXT} />
    </label>
  );
  return (
    <form class="row" onSubmit={onSubmit}>
      {props.labels.map(field)}
      <button type="submit">{props.action}</button>
    </form>
  );
}
