// An answer goes with its question, a refused field blocks what depends on it, and no press is lost.

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { copied, drop, enter, notice, onScreen, press, program, test, verdict } from "./support";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

/** With a real press and release, while the field still has the focus. */
async function typeAndPress(page: Page, label: string, text: string, name: string): Promise<void> {
  await field(page, label).fill(text);
  await button(page, name).click({ delay: 150 });
}

test("a proof's verdict goes when its text changes, and each dropped file gets one", async ({
  page,
}) => {
  await page.goto("#/proof");
  await press(page, "A count");
  await expect(verdict(page)).toHaveText("The proof holds.");
  const editor = page.getByRole("textbox");
  const good = await editor.inputValue();
  await editor.fill(good.replace('"12988816"', "x"));
  await expect(page.locator(".verdict")).toHaveCount(0);
  await press(page, "Check the text");
  await expect(page.locator("main .failure")).toBeVisible();
  await expect(editor).toHaveValue(/"count":x/);

  const long = program("domino tile --board 200x200 --format json");
  await editor.fill(long);
  await press(page, "Check the text");
  await expect(verdict(page)).toHaveText("The proof holds.");
  await expect(editor).toHaveValue(long);

  const file = (name: string, text: string) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });
  await page
    .locator("input[type=file]")
    .setInputFiles([file("a", good), file("b", good.replace("816", "817"))]);
  await expect(page.locator(".verdict")).toHaveText(["The proof holds.", "The proof is wrong."]);
});

test("a stopped sample can't be saved, and a save outlives its question", async ({ page }) => {
  await page.goto("#/dominoes?region=aztec-1000&seed=7");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(button(page, "Proof")).toBeDisabled();
  await expect(page.locator(".verdict")).toHaveCount(0);

  await page.goto("#/dominoes?region=aztec-200&seed=8");
  await expect(verdict(page)).toHaveText("Tiled with 40200 dominoes.");
  const download = page.waitForEvent("download");
  // In one go, since the save may be quicker than a second click.
  await page.getByRole("button", { name: /^(Proof|Board)$/ }).evaluateAll(async (buttons) => {
    for (const button of buttons.reverse()) await (button as HTMLElement).click();
  });
  await expect(page).toHaveURL(/dominoes\?seed=8$/);
  const file = readFileSync(await (await download).path(), "utf8");
  expect(file).toBe(program("domino sample --aztec 200 --seed 8 --format json"));
});

test("a refused field blocks what depends on it, until a preset replaces it", async ({ page }) => {
  await page.goto("#/tetris");
  await enter(page, "Columns", "20");
  await expect(notice(page)).toContainText("Columns: found");
  await expect(button(page, "Decide this game")).toBeDisabled();
  await expect(page.locator(".outlook")).toBeEmpty();
  await press(page, "Mini Tetris");
  await expect(field(page, "Columns")).toHaveValue("3");
  await expect(page.locator(".outlook")).toContainText("for ever");
  // It drops the piece, and doesn't press the preset again.
  await page.keyboard.press("Space");
  await expect(page.locator("dd").first()).toHaveText("1");

  await page.goto("#/spiral?side=5");
  await enter(page, "Rows", "2-3");
  await expect(button(page, "Copy the window")).toBeDisabled();
  await enter(page, "Rows", "all");
  expect(await copied(page, "Copy the window")).toBe(program("spiral window 5"));
});

test("a hint goes when the piece moves, and a file's options with the file", async ({ page }) => {
  await page.goto("#/tetris?play=dh");
  await expect(page.locator(".message")).toContainText("Hint");
  await page.goto("#/tetris?play=dhtr");
  await expect(page.locator(".spoken")).not.toBeEmpty();
  await expect(page.locator(".message")).not.toContainText("Hint");

  await page.goto("#/dominoes");
  await drop(page, "a.txt", "##\n##\n##\n");
  await page.getByText("How a.txt is read").click();
  await enter(page, "--skip-rows", "1");
  await expect(verdict(page)).toHaveText("Tiled with 2 dominoes.");
  await drop(page, "b.txt", "####\n####\n");
  await expect(verdict(page)).toHaveText("Tiled with 4 dominoes.");
});

test("the first press after typing counts", async ({ page }) => {
  await page.goto("#/spiral?side=50");
  await typeAndPress(page, "Rows", "2..3", "Copy the window");
  await expect(button(page, "Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    program("spiral window 50 --y 2..3"),
  );

  await page.goto("#/dominoes?region=3x3");
  await expect(verdict(page)).toContainText("No tiling");
  await typeAndPress(page, "Columns", "2", "Count the tilings");
  await expect(page.locator("output")).toHaveText("3");

  await page.goto("#/clear");
  await page.getByLabel("Paste a fumen").fill("XXXXXX____\n".repeat(4));
  await page.getByLabel("Paste a fumen").blur();
  await expect(page).toHaveURL(/field=(XXXXXX____\/){3}/);
  await page.getByLabel("Paste a fumen").focus();
  await page.getByRole("checkbox", { name: "Column 10, row 4" }).click();
  await expect(page).toHaveURL(/field=XXXXXX___X\//);
});

test("a stroke keeps the contest's numbers, and is undone by its button or Ctrl+Z", async ({
  page,
}) => {
  await page.goto("#/dominoes?region=contest-7-17-25-40&at=3.5,3.5,10");
  await expect(verdict(page)).toHaveText("Tiled with 23 dominoes.");
  for (const undo of [() => press(page, "Undo"), () => page.keyboard.press("Control+z")]) {
    await page.mouse.click(...(await onScreen(page, [3.5, 3.5, 10]))(1.5, 1.5));
    await expect(page).toHaveURL(/drawn.*numbers=yes/);
    await undo();
    await expect(verdict(page)).toHaveText("Tiled with 23 dominoes.");
  }
});
