// Messages about what was refused. The work on the screen stays as it was.

import { Failure } from "../engine/failure";
import { copyButton } from "./clipboard";
import { iconButton } from "./controls";
import { fill, h, sentence } from "./dom";

export const noticeArea = h("div", { class: "notices", role: "alert" });

addEventListener("keydown", (event) => event.key === "Escape" && clearNotice());

export function explain({ message, command }: Failure, lead?: string): HTMLElement {
  return h(
    "div",
    { class: "failure" },
    h(
      "p",
      {},
      lead && h("strong", {}, `${lead} `),
      sentence(message),
      command && " The program does it:",
    ),
    command &&
      h(
        "div",
        { class: "command" },
        h("code", {}, command),
        copyButton("Copy", () => command),
      ),
  );
}

export function notify(failure: Failure, lead?: string): void {
  const dismiss = iconButton("close", "Dismiss the message", clearNotice);
  fill(noticeArea, h("div", { class: "notice" }, explain(failure, lead), dismiss));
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
