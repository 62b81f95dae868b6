// Work in a worker. An outcome carries the question that it is for, and is given out only while that is still the question.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "../engine/failure";
import type { Answer, JobName, Question } from "../engine/jobs";
import { Lane } from "../engine/lane";
import { Button } from "./controls";
import { download } from "./files";
import { useOwn } from "./hooks";
import { Explanation } from "./notice";

/** Quicker work shows no bar. */
const TICK_MILLISECONDS = 250;

interface Outcome<J extends JobName> {
  key: string;
  file?: Blob;
  answer?: Answer<J>;
  failure?: Failure;
  /** Without an answer or a failure, it was stopped or its failure was dismissed. */
  words?: string;
}

interface Progress {
  done: number;
  total: number;
}

interface Task<J extends JobName = JobName> {
  answer?: Answer<J>;
  failure?: Failure;
  /** While there is work, the last answer to an earlier question. It is only for keeping a picture from blinking. */
  earlier?: { question: Question<J>; answer: Answer<J> };
  isBusy: boolean;
  ended?: string;
  progress: Progress;
  end(words: string): void;
  again(): void;
}

interface Details {
  file?: Blob;
  /** Lets the job before it finish, rather than take its place. */
  waits?: boolean;
}

/** Asks the question whenever it changes. With null, nothing is asked. */
export function useTask<J extends JobName>(
  job: J,
  question: Question<J> | null,
  details: Details = {},
): Task<J> {
  const { file, waits } = details;
  const [lane, key] = [useOwn((closed) => new Lane(closed)), JSON.stringify(question)];
  const [last, setLast] = useState<Outcome<J>>();
  const earlier = useRef<Task<J>["earlier"]>(undefined);
  const progress = useRef({ done: 0, total: 0 }).current;
  const outcome = last?.key === key && last.file === file ? last : undefined;
  const isBusy = question !== null && !outcome;
  useLayoutEffect(() => {
    if (!isBusy) return lane.cancel();
    Object.assign(progress, { done: 0, total: 0 });
    lane.run({
      job,
      question,
      file,
      waits,
      onProgress: (done, total) => Object.assign(progress, { done, total }),
      onFailure: (failure) => setLast({ key, file, failure }),
      onAnswer: (answer) => {
        earlier.current = { question, answer };
        setLast({ key, file, answer });
      },
    });
    // Coming back to a question that was stopped asks it again.
    if (last && last.answer === undefined) setLast(undefined);
  }, [key, file, isBusy]);
  useLayoutEffect(() => setLast((it) => (question === null ? undefined : it)), [key]);
  return {
    answer: outcome?.answer,
    failure: outcome?.failure,
    earlier: isBusy ? earlier.current : undefined,
    isBusy,
    ended: outcome?.words,
    progress,
    end(words) {
      lane.stop();
      setLast({ key, file, words });
    },
    again: () => setLast(undefined),
  };
}

/** Saves the files that a job makes, one after another. Once asked for, a file comes whatever the screen goes on to show. */
export function useSaving<J extends "tiling.save" | "tetris.proof">(job: J) {
  const [queue, setQueue] = useState<{ name: string; question: Question<J>; file: Blob }[]>([]);
  const [first] = queue;
  const task = useTask(job, first?.question ?? null, { file: first?.file });
  useLayoutEffect(() => {
    if (!first || !task.answer) return;
    download(first.name, task.answer as ArrayBuffer);
    setQueue((all) => all.slice(1));
  }, [first, task.answer]);
  // The empty file tells two saves of one question apart.
  const save = (name: string, question: Question<J>) =>
    setQueue((all) => [...(task.isBusy ? all : []), { name, question, file: new Blob() }]);
  return { task, save };
}

/** A `ref` that scrolls to its element, which on a phone may be off the screen. */
export function reveal(element: HTMLElement | null): void {
  if (element) requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
}

interface StatusProps {
  task: Omit<Task, "answer" | "earlier">;
  /** It may say how far work has counted that doesn't know its total. */
  label: string | ((done: number) => string);
}

/** A task's progress and its stop button, or the reason why it failed. */
export function Status({ task, label }: StatusProps) {
  if (task.isBusy) return <Working task={task} label={label} />;
  if (task.failure) {
    return (
      <div class="task" role="alert" ref={reveal}>
        <Explanation failure={task.failure} onDismiss={() => task.end("No answer.")} />
      </div>
    );
  }
  if (!task.ended) return null;
  return (
    <div class="task working">
      <span>{task.ended}</span>
      <Button onPress={task.again}>Start again</Button>
    </div>
  );
}

function Working({ task, label }: StatusProps) {
  const [elapsed, setElapsed] = useState(0);
  useLayoutEffect(() => {
    const start = performance.now();
    const timer = setInterval(() => setElapsed(performance.now() - start), TICK_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  const { done, total } = task.progress;
  return (
    <div class="task working" aria-busy="true" hidden={elapsed === 0}>
      <span>{typeof label === "string" ? label : label(done)}</span>
      <span class="time">{Math.floor(elapsed / 1000)} s</span>
      <Button onPress={() => task.end("Stopped.")}>Stop</Button>
      {total > 0 ? (
        <progress key="known" aria-label="Progress" value={done / total} />
      ) : (
        <progress aria-label="Progress" />
      )}
    </div>
  );
}
