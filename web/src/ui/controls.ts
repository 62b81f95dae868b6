// Labelled controls. Each that shows a part of the state has `show`.

import { type Child, div, h } from "./dom";
import { type IconName, icon } from "./icons";

export interface Control<T = string> {
  element: HTMLElement;
  show(value: T): void;
}

export function button(label: Child[] | string, press: () => void, look = ""): HTMLButtonElement {
  const element = h("button", { type: "button", class: look }, ...[label].flat());
  element.addEventListener("click", () => press());
  return element;
}

export function iconButton(name: IconName, label: string, press: () => void): HTMLButtonElement {
  const element = button([icon(name)], press, "square");
  element.ariaLabel = element.title = label;
  return element;
}

let groups = 0;

/** Radio buttons, each with its value and its face. A face that is a picture comes with its name. */
export function segments<T extends string>(
  label: string,
  faces: Record<T, string | [picture: Node, name: string]>,
  choose: (value: T) => unknown,
  look = "segments",
): Control<T | null> {
  const group = `group-${groups++}`;
  let shown: T | null = null;
  const show = (value: T | null) => {
    shown = value;
    for (const input of element.querySelectorAll("input")) input.checked = input.value === value;
  };
  const option = (value: T) => {
    const [face, name] = typeof faces[value] === "string" ? [faces[value]] : faces[value];
    const input = h("input", { type: "radio", name: group, value, "aria-label": name });
    input.addEventListener("change", () => choose(value) === false && show(shown));
    return h("label", { title: name }, input, h("span", {}, face));
  };
  const attributes = { class: look, role: "radiogroup", "aria-label": label };
  const element = h("div", attributes, ...(Object.keys(faces) as T[]).map(option));
  return { element, show };
}

/** The same, under a caption. */
export function options<T extends string>(
  label: string,
  faces: Record<T, string>,
  choose: (value: T) => unknown,
): Control<T> {
  const { element, show } = segments(label, faces, choose);
  const caption = h("span", { "aria-hidden": "true" }, label);
  return { element: div("field", caption, element), show };
}

export interface Field extends Control {
  input: HTMLInputElement | HTMLTextAreaElement;
}

/** Applies its text on Enter or on leaving it. Text that is refused stays, marked, to be mended. */
export function field(
  label: string,
  apply: (text: string) => boolean,
  hints: { numeric?: boolean; placeholder?: string; rows?: number } = {},
): Field {
  const { numeric, placeholder, rows } = hints;
  const input = h(rows ? "textarea" : "input", {
    inputmode: numeric && "numeric",
    placeholder,
    rows,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  let shown: string | undefined;
  input.addEventListener("change", () => {
    input.ariaInvalid = apply(rows ? input.value.trimEnd() : input.value.trim()) ? null : "true";
  });
  const show = (value: string) => {
    if (value !== shown) [input.value, input.ariaInvalid, shown] = [value, null, value];
  };
  return { element: h("label", { class: "field" }, h("span", {}, label), input), input, show };
}

export function checkbox(label: string, set: (isOn: boolean) => boolean): Control<boolean> {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => {
    if (!set(input.checked)) input.checked = !input.checked;
  });
  const show = (isOn: boolean) => {
    input.checked = isOn;
  };
  return { element: h("label", { class: "check" }, input, label), show };
}

/** Controls that Enter or their button submits together. */
export function form(action: string, submit: () => void, ...controls: Child[]): HTMLElement {
  const element = h("form", { class: "row" }, ...controls, h("button", {}, action));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return h("section", {}, h("h2", {}, title), ...children);
}

export function folded(title: string, ...children: Child[]): HTMLDetailsElement {
  return h("details", {}, h("summary", {}, title), div("stack", ...children));
}

export function row(...children: Child[]): HTMLElement {
  return div("row", ...children);
}

export function chips(label: string, ...buttons: Child[]): HTMLElement {
  return h("div", { class: "chips", role: "group", "aria-label": label }, ...buttons);
}

export function hint(...children: Child[]): HTMLElement {
  return h("p", { class: "hint" }, ...children);
}
