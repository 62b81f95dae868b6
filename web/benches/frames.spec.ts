// Pans and zooms over a random diamond of order 500, and prints what a frame costs at each zoom.

import { expect } from "@playwright/test";
import { test } from "../tests/support";

const FRAMES = 120;
/** Squares across the view's shorter side. */
const SPANS = [1060, 400, 100, 70, 40, 28, 15];

/** Turns the wheel in every frame, in and out at two places, and gives the frames' lengths. */
async function wander(canvas: HTMLElement, frames: number): Promise<number[]> {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const lengths = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    const way = frame % 2 ? 1 : -1;
    const [clientX, clientY] = [left + width * (0.5 + 0.1 * way), top + height / 2];
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: 5 * way, clientX, clientY }));
    const now = await new Promise(requestAnimationFrame);
    lengths.push(now - last);
    last = now;
  }
  return lengths.sort((a, b) => a - b);
}

for (const view of ["tiling", "heights"]) {
  test(`frames of the ${view}`, async ({ page, context }) => {
    await page.setViewportSize({ width: 1920, height: 1080 });
    const address = `#/dominoes?region=aztec-500&seed=1&view=${view}`;
    await page.goto(address);
    await expect(page.getByText(/drawn at random|with a contour/)).toBeVisible({
      timeout: 120_000,
    });
    const browser = await context.newCDPSession(page);
    await browser.send("Performance.enable", { timeDomain: "threadTicks" });
    const busySeconds = async () => {
      const { metrics } = await browser.send("Performance.getMetrics");
      return metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN;
    };

    console.log("| squares across | processor ms a frame | median frame, ms | 95th percentile |");
    for (const span of SPANS) {
      await page.goto(`${address}&at=500,500,${span}`);
      const before = await busySeconds();
      const lengths = await page.locator("canvas").evaluate(wander, FRAMES);
      const busy = (1000 * ((await busySeconds()) - before)) / FRAMES;
      const figures = [busy, lengths[FRAMES * 0.5], lengths[FRAMES * 0.95]];
      console.log(`| ${span} | ${figures.map((figure) => figure?.toFixed(1)).join(" | ")} |`);
    }
  });
}
