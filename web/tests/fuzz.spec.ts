// Seeded random links. FUZZ_SECONDS makes the run last, and FUZZ_SEED picks other links.

import { expect } from "@playwright/test";
import { readState, splitAddress, text, writeAddress } from "../src/app/address";
import { type Below, generator } from "./generator";
import { test } from "./support";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const BATCH = 100;
/** How long a link's engines may work before the next link comes. */
const PATIENCE_MILLISECONDS = SECONDS ? 500 : 100;

const LINKS = [
  "dominoes?region=6x4&view=heat&horizontal=1,1/2&vertical=2;1&at=3,2,8",
  "dominoes?region=aztec-3&seed=5&count=yes&view=heights",
  "dominoes?region=contest-7-17-25-40",
  "dominoes?region=drawn-6x1-eF77AwAA_QD9",
  "dominoes?region=6x4&pieces=L3:2..,T&drawn=XX________/__________/__________/__________/__________&step=2&count=yes",
  "dominoes?region=6x6&pieces=pentomino:0..1,I1&flips=no&seed=4&hidden=no",
  "dominoes?region=hexagon-2-3-4&view=heat&seed=1&count=yes",
  "spiral?side=4294967295&heading=north&turn=left&outward=yes&x=2..4&y=3&at=-1.5,2,9",
  "tetris?width=4&height=3&pieces=S,Z&preview=1&moves=srs&hold=yes&seed=3&play=ltdcuh",
  "tetris?pieces=&drawn=%23%23%0A%23.&start=%23..&goal=line&deal=bag&top=after-clear",
  "clear?field=XXXXXX____/XXXXXX____&queue=[^TI]p2,*;O,O&moves=drop&hold=no",
  "proof?name=a.json&proof=eF77AwAA_QD9",
];
const SCRAPS = [
  ..."01-9xX_.,;/*[]!^p&=?#%+ <>\"'é💥",
  ..."%00 %0A %ff %25 .. 1e9 NaN 65536 2147483648 4294967295 18446744073709551616".split(" "),
];

function damaged(link: string, below: Below): string {
  const letters = [...link];
  // Half of the changes fall on a value's start, since a changed key is simply refused.
  const values = letters.flatMap((letter, index) => ("=-,".includes(letter) ? index + 1 : []));
  for (let changes = 1 + below(2); changes > 0; changes--) {
    const at = below(2) ? below(letters.length) : (values[below(values.length)] ?? 0);
    letters.splice(at, below(3), below(4) ? (SCRAPS[below(SCRAPS.length)] ?? "") : "");
  }
  return letters.join("");
}

/** Well formed, so that it reaches the engines: with other numbers, squares and moves, and fewer keys. */
function varied(link: string, below: Below): string {
  const actions = Array.from({ length: below(40) }, () => "lrtbsddcuh"[below(10)]);
  return link
    .replace(/(?<![%\d])\d+/g, (number) => (below(3) ? number : `${below(below(4) ? 7 : 40)}`))
    .replace(/X(X*)_/g, (row, between) => (below(3) ? row : `_${between}X`))
    .replace(/(?<=play=)\w+/, actions.join(""))
    .replace(/&[^&]*/g, (pair) => (below(4) ? pair : ""));
}

async function inBatches(batch: (below: Below) => unknown): Promise<void> {
  test.setTimeout(test.info().timeout + 1000 * SECONDS);
  const [below, end] = [generator(SEED), Date.now() + 1000 * SECONDS];
  do await batch(below);
  while (Date.now() < end);
}

test("any text comes back from an address as it went in", () =>
  inBatches((below) => {
    const keys = { first: text(""), second: text("usual") };
    const scraps = () => Array.from({ length: below(6) }, () => SCRAPS[below(SCRAPS.length)]);
    for (let round = 0; round < BATCH; round++) {
      const state = { first: scraps().join(""), second: scraps().join("") };
      const { hash } = new URL(writeAddress("page", keys, state), "http://localhost/");
      const { path, query } = splitAddress(hash);
      expect([path, readState(keys, query)]).toEqual(["page", state]);
    }
  }));

/** Keeps the busy workers in a set, and makes an engine's crash an error of the page. */
function watchWorkers(): Set<Worker> {
  const busy = new Set<Worker>();
  window.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options);
      this.addEventListener("message", ({ data }) => {
        if (data.kind !== "progress") busy.delete(this);
        if (data.kind === "crash") throw new Error(`${data.message} at ${location.hash}`);
      });
    }
    postMessage(order: unknown) {
      busy.add(this);
      super.postMessage(order);
    }
    terminate() {
      busy.delete(this);
      super.terminate();
    }
  };
  return busy;
}

test("a damaged link is opened or refused, and never breaks an engine", async ({ page }) => {
  await page.goto("#/proof");
  await page.locator(".drop").waitFor();
  const busy = await page.evaluateHandle(watchWorkers);
  let [followed, refused] = [0, 0];
  await inBatches(async (below) => {
    const links = Array.from({ length: BATCH }, () => {
      const change = below(2) ? damaged : varied;
      return `#/${change(LINKS[below(LINKS.length)] ?? "", below)}`;
    });
    const outcomes = await page.evaluate(
      async ({ links, busy, patience }) => {
        const follow = async (link: string) => {
          history.replaceState(null, "", link);
          dispatchEvent(new PopStateEvent("popstate"));
          // The screen is drawn in a microtask.
          await null;
          return {
            notice: document.querySelector(".notices")?.textContent,
            address: location.hash,
          };
        };
        const outcomes = [];
        for (const link of links) {
          const [before, first] = [location.hash, await follow(link)];
          outcomes.push({ link, before, first, again: await follow(first.address) });
          const end = performance.now() + (first.notice ? 0 : patience);
          do await new Promise((resolve) => setTimeout(resolve));
          while (busy.size > 0 && performance.now() < end);
        }
        return outcomes;
      },
      { links, busy, patience: PATIENCE_MILLISECONDS },
    );

    for (const { link, before, first, again } of outcomes) {
      expect(first.notice, link).not.toMatch(/went wrong/);
      if (first.notice) expect(first.address, link).toBe(before);
      expect(again, link).toEqual({ notice: "", address: first.address });
    }
    followed += outcomes.length;
    refused += outcomes.filter(({ first }) => first.notice).length;
  });
  if (SECONDS) console.log(`${followed} links, of which ${refused} were refused`);
  expect(Math.min(refused, followed - refused)).toBeGreaterThan(followed / 30);
});
