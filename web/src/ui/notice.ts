// Messages about what was refused. The work on the screen stays as it was.

import { Failure } from "../engine/failure";
import { copyButton } from "./clipboard";
import { iconButton } from "./controls";
import { div, fill, h, sentence } from "./dom";

export const noticeArea = h("div", { class: "notices", role: "alert" });

addEventListener("keydown", (event) => event.key === "Escape" && clearNotice());

export function explain({ message, command }: Failure, lead?: string): HTMLElement {
  const words = [lead && h("strong", {}, `${lead} `), sentence(message)];
  const copy = command && copyButton("Copy", () => command);
  return div(
    "failure",
    h("p", {}, ...words, command && " The program does it:"),
    command && div("command", h("code", {}, command), copy),
  );
}

export function notify(failure: Failure, lead?: string): void {
  const dismiss = iconButton("close", "Dismiss the message", clearNotice);
  fill(noticeArea, div("notice", explain(failure, lead), dismiss));
}

export function clearNotice(): void {
  fill(noticeArea);
}

/** Does something, or says why not. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    notify(Failure.from(error));
    return undefined;
  }
}
