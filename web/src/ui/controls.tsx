// Buttons and choices. Each shows only what it is given.

import type { ComponentChildren as Children } from "preact";
import { useId, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { Icon, type IconName } from "./icons";
import { sentence } from "./words";

interface ButtonProps {
  onPress(): unknown;
  icon?: IconName;
  look?: string;
  disabled?: boolean;
  children: Children;
}

export function Button({ onPress, icon, look, disabled, children }: ButtonProps) {
  return (
    <button type="button" class={look} disabled={disabled} onClick={() => disabled || onPress()}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton(props: { icon: IconName; label: string; onPress(): unknown }) {
  const { icon, label, onPress } = props;
  return (
    <button type="button" class="square" aria-label={label} title={label} onClick={() => onPress()}>
      <Icon name={icon} />
    </button>
  );
}

/** A click ticks a box by itself. Drawing it again takes that back if the change was refused. */
function useChooser<T>(choose: (value: T) => unknown): (value: T) => void {
  const [, redraw] = useReducer((count: number, _: null) => count + 1, 0);
  return (value) => {
    choose(value);
    redraw(null);
  };
}

interface SegmentsProps<T extends string> {
  label: string;
  /** A face that is a picture comes with its name. */
  faces: Record<T, string | [picture: Children, name: string]>;
  value: NoInfer<T> | null;
  onChoose(value: NoInfer<T>): unknown;
  look?: string;
}

export function Segments<T extends string>(props: SegmentsProps<T>) {
  const { label, faces, value, onChoose, look = "" } = props;
  const [group, choose] = [useId(), useChooser(onChoose)];
  const option = (own: T) => {
    const [face, name] = typeof faces[own] === "string" ? [faces[own]] : faces[own];
    const onClick = () => own !== value && choose(own);
    return (
      <label key={own} title={name}>
        <input
          type="radio"
          name={group}
          aria-label={name}
          checked={own === value}
          onClick={onClick}
        />
        <span>{face}</span>
      </label>
    );
  };
  return (
    <div class={`segments ${look}`} role="radiogroup" aria-label={label}>
      {(Object.keys(faces) as T[]).map(option)}
    </div>
  );
}

/** The same, under a caption. */
export function Options<T extends string>(props: SegmentsProps<T>) {
  return (
    <div class="field">
      <span aria-hidden="true">{props.label}</span>
      <Segments {...props} />
    </div>
  );
}

export function Checkbox(props: { label: string; isOn: boolean; onSet(isOn: boolean): unknown }) {
  const set = useChooser(props.onSet);
  return (
    <label class="check">
      <input type="checkbox" checked={props.isOn} onClick={() => set(!props.isOn)} />
      {props.label}
    </label>
  );
}

export function Section({ title, children }: { title: string; children: Children }) {
  return (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** `isNeeded` opens it, and only the user closes it. */
export function Folded(props: { title: string; isNeeded: boolean; children: Children }) {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (props.isNeeded && details.current) details.current.open = true;
  }, [props.isNeeded]);
  return (
    <details ref={details}>
      <summary>{props.title}</summary>
      <div class="stack">{props.children}</div>
    </details>
  );
}

export function Chips({ label, children }: { label: string; children: Children }) {
  return (
    <div class="chips" role="group" aria-label={label}>
      {children}
    </div>
  );
}

export function Hint({ children }: { children: Children }) {
  return <p class="hint">{children}</p>;
}

/** What the engines' readers say of an input. */
export function Notes({ notes }: { notes: string[] }) {
  return (
    <div class="stack">
      {notes.map((note) => (
        <Hint key={note}>{sentence(note)}</Hint>
      ))}
    </div>
  );
}
