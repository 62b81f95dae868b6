// Elements are built from nodes and plain text, never from markup, so no text can become code.

/** A control stands for its element. */
export type Child = Node | { element: Node } | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function build<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  const node = (child: Child) =>
    typeof child === "object" && child && "element" in child ? child.element : child;
  element.replaceChildren(...children.flatMap((child) => node(child) || []));
}

export function h<T extends keyof HTMLElementTagNameMap>(
  tag: T,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[T] {
  return build(document.createElement(tag), attributes, children);
}

export function div(look: string, ...children: Child[]): HTMLDivElement {
  return h("div", { class: look }, ...children);
}

export function svg<T extends keyof SVGElementTagNameMap>(
  tag: T,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[T] {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The engines' messages start in lower case, and have no full stop. */
export function sentence(message: string): string {
  const isName = /^\S*[.\d]\S*:/.test(message);
  const started = isName ? message : message.charAt(0).toUpperCase() + message.slice(1);
  return /[.?!]$/.test(started) ? started : `${started}.`;
}

export function grouped(count: number): string {
  return count.toLocaleString("en");
}
