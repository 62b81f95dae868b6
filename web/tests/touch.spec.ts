// Fingers, through the browser's own input pipeline.

import { expect, type Locator, type Page } from "@playwright/test";
import type { Pair } from "../src/engine/jobs";
import { onScreen, test } from "./support";

test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

/** Each frame has a place for every finger that is down. They come 10 ms apart, however busy the machine is. */
async function touch(page: Page, frames: Pair[][]): Promise<void> {
  const [browser, start] = [await page.context().newCDPSession(page), Date.now() / 1000];
  const send = (places: Pair[], index: number) =>
    browser.send("Input.dispatchTouchEvent", {
      type: !places.length ? "touchEnd" : frames[index - 1]?.length ? "touchMove" : "touchStart",
      touchPoints: places.map(([x, y], id) => ({ x, y, id })),
      timestamp: start + index / 100,
    });
  for (const [index, places] of [...frames, []].entries()) await send(places, index);
}

test("a pinch zooms, and neither paints nor restarts the count", async ({ page }) => {
  await page.goto("#/dominoes?count=yes&at=4,4,10");
  const count = await page.locator("output").elementHandle();
  const at = await onScreen(page, [4, 4, 10]);
  await touch(page, [[at(3.5, 4)], [at(3.5, 4), at(4.5, 4)], [at(2.5, 4), at(5.5, 4)]]);
  await expect(page).toHaveURL(/dominoes\?count=yes&at=[\d.]+,[\d.]+,3\.3\d$/);
  expect(await count?.evaluate((it) => it.isConnected)).toBe(true);
});

test("a fast stroke leaves no gaps", async ({ page }) => {
  await page.goto("#/dominoes?count=yes&region=8x3&at=4,1.5,10");
  const at = await onScreen(page, [4, 1.5, 10]);
  await touch(page, [[at(0.5, 2.5)], [at(7.5, 2.5)]]);
  await expect(page).toHaveURL(/region=drawn-8x2/);
  await expect(page.locator("output")).toHaveText("34");
});

test("a tap just after a swipe down counts", async ({ page }) => {
  await page.goto("#/tetris?width=6&height=8&seed=1");
  const placed = page.locator("dd").first();
  await expect(placed).toHaveText("0");
  const middle = async (part: Locator): Promise<Pair> => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await part.boundingBox()) ?? {};
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = await middle(page.locator(".pit"));
  const drop = await middle(page.getByRole("button", { name: "Drop" }).first());
  await touch(page, [[[x, y - 100]], [[x, y - 40]], [[x, y + 40]], [], [drop]]);
  await expect(placed).toHaveText("2");
});
