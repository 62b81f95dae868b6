// Seeded random actions on each screen. After each, the screen must be what a fresh tab shows for the same address.
// WALK_STEPS makes the walks longer, and WALK_SEED picks others.

import { expect, type Page } from "@playwright/test";
import { type Below, generator } from "./generator";
import { drop, program, test } from "./support";

const STEPS = Number(process.env.WALK_STEPS ?? 10);
const SEED = Number(process.env.WALK_SEED ?? 1);
const STARTS = {
  dominoes: "dominoes?region=6x4&seed=3&count=yes",
  polyominoes: "dominoes?region=6x4&pieces=L3&flips=no&step=2&count=yes",
  tetris: "tetris?width=4&height=3&decide=yes",
  clear: "clear?queue=T,*p3",
  spiral: "spiral?side=7&x=2..3",
  proof: "proof",
};
const TEXTS = ["2", "3", "4", "x", "", "2..3", "2-3", "*p4", "S,Z", "1,1/2", "{}"];
/** These leave the screen, take long, or keep changing it. */
const SKIPPED = /Open a file|Choose a file|Watch|Full size|One line|Add a line|Empty|Another|Copy/;

/** The answers and the controls, less what is about an opened file, and the picture. */
function describe(main: HTMLElement): string {
  const copy = main.cloneNode(true) as HTMLElement;
  for (const part of copy.querySelectorAll(".opened, form")) part.remove();
  const inputs = [...main.querySelectorAll<HTMLInputElement>("input, textarea")]
    .filter((input) => !input.closest(".opened, form, [aria-label=Tool]"))
    .map((input) => `${input.value} ${input.checked}`);
  const shapes = [...copy.querySelectorAll("rect, [aria-checked], button")].map(
    (part) => `${part.getAttribute("class")} ${part.ariaChecked} ${part.hasAttribute("disabled")}`,
  );
  return [copy.textContent, ...inputs, ...shapes, main.querySelector("canvas")?.toDataURL()].join(
    "\n",
  );
}

async function shown(page: Page): Promise<string> {
  await page.locator("main > *").waitFor();
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
  await page.evaluate(() => (document.activeElement as HTMLElement).blur());
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page.locator("main").evaluate(describe);
}

async function act(page: Page, below: Below, files: string[]): Promise<string> {
  const pick = async (selector: string) => {
    const all = page
      .locator(`main :is(${selector}):visible:not(:disabled)`)
      .filter({ hasNotText: SKIPPED });
    const count = await all.count();
    return count > 0 ? all.nth(below(count)) : undefined;
  };
  const [kind, text] = [below(10), TEXTS[below(TEXTS.length)] ?? ""];
  if (kind < 3) {
    const field = await pick(".field > :is(input, textarea)");
    await field?.fill(text);
    // The press that ends the typing must count too.
    await (await pick("button"))?.click();
    return `typed ${text} in ${field}, and clicked`;
  }
  if (kind < 7) {
    const control = await pick(
      "button, input[type=radio], input[type=checkbox], [role=checkbox], canvas",
    );
    await control?.click();
    if (below(2))
      await page
        .getByRole("button", { name: "Stop" })
        .evaluateAll((all) => (all[0] as HTMLElement)?.click());
    return `clicked ${control}`;
  }
  if (kind < 9) {
    await drop(page, "file.txt", files[below(files.length)] ?? "");
    return "dropped a file";
  }
  if (await page.evaluate(() => history.state === "step")) await page.goBack();
  return "went back";
}

for (const [screen, link] of Object.entries(STARTS)) {
  test(`whatever is done on ${screen}, it shows what its address does`, async ({
    page,
    context,
  }) => {
    test.setTimeout(test.info().timeout + 3000 * STEPS);
    const proof = program("domino tile --board 3x2 --format json");
    const files = ["###\n##.\n", "XXXXXX____\n".repeat(4), proof, proof.replace("3", "2"), "", "?"];
    const [below, fresh, done] = [
      generator(7919 * SEED + screen.length),
      await context.newPage(),
      [] as string[],
    ];
    await page.goto(`#/${link}`);
    for (let step = 0; step < STEPS; step++) {
      await shown(page);
      done.push(await act(page, below, files));
      await expect(async () => {
        // What is refused, stopped or still being edited is no part of an address.
        for (const field of await page.locator("[aria-invalid=true]").all())
          await field.press("Escape");
        await page
          .getByRole("button", { name: "Start again" })
          .evaluateAll((all) => all.map((it) => (it as HTMLElement).click()));
        if (await page.getByText("has not been checked").isVisible())
          await page.getByText("Check the text").click();
        const own = await shown(page);
        await fresh.goto(`?${step}${new URL(page.url()).hash}`);
        expect(
          own === (await shown(fresh)) || own.slice(0, 3000),
          `${page.url()}\n${done.join("\n")}`,
        ).toBe(true);
      }).toPass({ timeout: 30_000 });
    }
  });
}
