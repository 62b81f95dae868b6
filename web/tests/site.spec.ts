import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { press, ROOT, test } from "./support";

test("the page is at most 1.5 MiB compressed", () => {
  const entries = readdirSync(`${ROOT}/web/dist`, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const sizes = files.map(
    (file) => gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length,
  );
  expect(files.some((file) => file.name.endsWith(".wasm"))).toBe(true);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(1.5 * 2 ** 20);
});

test("the build says what to install", () => {
  const PATH = test.info().outputPath("bin");
  mkdirSync(PATH, { recursive: true });
  symlinkSync("/usr/bin/dirname", `${PATH}/dirname`);
  const build = spawnSync("/bin/bash", [`${ROOT}/web/build`], { env: { PATH }, encoding: "utf8" });
  expect(build.stderr).toMatch(/rustup target add wasm32-unknown-unknown[\s\S]*Node\.js/);
  expect(build.status).toBe(2);
});

const SCREENS = {
  "": ".hero a[href*=seed]",
  "dominoes?seed=1&count=yes&region=aztec-30": "output",
  "spiral?side=4294967295&x=5..9&y=2000000000": "pre",
  "tetris?width=16&height=3&pieces=tetromino&hold=yes&moves=srs&preview=2": ".pit svg",
  clear: ".gallery",
  proof: ".drop",
};

/** The controls that Tab can reach: a group of radio buttons has one. */
function controls(): Element[] {
  const all = "a, button, summary, textarea, input:not([type=radio]), :checked, [role=application]";
  return [...document.querySelectorAll(all)].filter((control) => control.checkVisibility());
}

test("every screen fits a phone, names its controls, and lets Tab reach them", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const [link, lastToAppear] of Object.entries(SCREENS)) {
    await page.goto(`#/${link}`);
    await expect(page.locator(lastToAppear)).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), link).toBe(360);
    const unnamed = /- (button|textbox|radio|radiogroup|checkbox|link|application)(?! ")\b/;
    expect(await page.locator("body").ariaSnapshot(), link).not.toMatch(unnamed);

    const missed = await page.evaluateHandle(controls);
    const presses = await missed.evaluate((missed) => {
      addEventListener("focusin", ({ target }) => {
        const index = missed.indexOf(target as Element);
        if (index >= 0 && getComputedStyle(target as Element).outlineStyle !== "none")
          missed.splice(index, 1);
      });
      return missed.length + 5;
    });
    for (let done = 0; done < presses; done++) await page.keyboard.press("Tab");
    expect(await missed.evaluate((all) => all.map((it) => it.outerHTML)), link).toEqual([]);
  }
});

test("the theme follows the system until the user chooses", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(17, 21, 29)");
  await press(page, "Switch between light and dark");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(245, 241, 232)");
});
