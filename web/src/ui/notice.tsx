// Messages about what was refused.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Failure } from "../engine/failure";
import { CopyButton } from "./clipboard";
import { IconButton } from "./controls";
import { sentence } from "./words";

const notice = signal<{ failure: Failure; lead?: string }>();

export function notify(failure: Failure, lead?: string): void {
  notice.value = { failure, lead };
}

export function clearNotice(): void {
  notice.value = undefined;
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

export function Explanation(props: { failure: Failure; lead?: string; onDismiss(): void }) {
  const { message, command } = props.failure;
  return (
    <div class="notice">
      <div class="failure">
        <p>
          {props.lead && <strong>{`${props.lead} `}</strong>}
          {sentence(message)}
          {command && " The program does it:"}
        </p>
        {command && (
          <div class="command">
            <code>{command}</code>
            <CopyButton label="Copy" text={() => command} />
          </div>
        )}
      </div>
      <IconButton icon="close" label="Dismiss the message" onPress={props.onDismiss} />
    </div>
  );
}

export function Notices() {
  useEffect(() => addEventListener("keydown", ({ key }) => key === "Escape" && clearNotice()), []);
  return (
    <div class="notices" role="alert">
      {notice.value && <Explanation {...notice.value} onDismiss={clearNotice} />}
    </div>
  );
}
