import { expect, type Page } from "@playwright/test";
import { choose, enter, notice, press, program, saved, test, verdict } from "./support";

const placed = (page: Page) => page.locator("dd").first();
const outlook = (page: Page) => page.locator(".outlook");

async function keys(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await page.keyboard.press(name);
}

test("hints keep the game won, and a link replays it", async ({ page }) => {
  await page.goto("#/tetris");
  await expect(outlook(page)).toContainText("for ever");
  for (let piece = 0; piece < 15; piece++) await keys(page, "h", "Space");
  await expect(placed(page)).toHaveText("15");
  await expect(outlook(page)).toContainText("for ever");
  const well = await page.locator(".pit").innerHTML();
  await page.reload();
  await expect(placed(page)).toHaveText("15");
  expect(await page.locator(".pit").innerHTML()).toBe(well);
  await keys(page, "u");
  await expect(placed(page)).toHaveText("14");
});

test("careless play is shown the move that threw the game away", async ({ page }) => {
  await page.goto("#/tetris");
  await expect(outlook(page)).toContainText("for ever");
  for (let piece = 0; piece < 4; piece++) await keys(page, "ArrowUp", "ArrowLeft", "Space");
  await expect(outlook(page)).toHaveText(/Lost|Game over/);
  const number = (await page.locator(".blunder strong").innerText()).match(/\d+/)?.[0];
  await press(page, "Go back to it");
  await expect(placed(page)).toHaveText(String(Number(number) - 1));
  await expect(outlook(page)).toContainText("for ever");
  await expect(page.locator(".blunder")).toHaveCount(0);
});

test("buttons and swipes play too, and so does the strategy", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("#/tetris");
  await press(page, "Hint");
  await expect(page.locator(".message")).toContainText("Hint");
  await page.locator(".pit").hover();
  await page.mouse.down();
  await page.mouse.move(180, 450);
  await page.mouse.up();
  await expect(placed(page)).toHaveText("1");
  await press(page, "Watch");
  await expect.poll(async () => Number(await placed(page).innerText())).toBeGreaterThan(2);
  await expect(outlook(page)).toContainText("for ever");
});

test("a changed game is decided as the program decides it, with a proof", async ({ page }) => {
  await page.goto("#/tetris");
  await enter(page, "Columns", "4");
  await enter(page, "Rows", "3");
  const decide = async (flags: string) => {
    await press(page, "Decide this game");
    await expect(verdict(page)).toHaveText(program(`tetris decide ${flags}`).split("\n")[0] ?? "");
    expect(program("verify", await saved(page, "Save the proof"))).toMatch(/^OK/);
  };
  await decide("--well 4x3");
  await enter(page, "Pieces", "S,Z,T");
  await choose(page, "SRS");
  await page.getByRole("checkbox", { name: "Hold" }).check();
  await decide("--well 4x3 --pieces S,Z,T --moves srs --hold");

  await enter(page, "Pieces", "S,<i>");
  await expect(notice(page)).toContainText("<i>");
  await expect(page).toHaveURL(/pieces=S,Z,T/);
});

test("a decision that would never end can be stopped", async ({ page }) => {
  await page.goto("#/tetris?width=10&height=20&pieces=tetromino&decide=yes");
  const panel = page.locator(".panel");
  await expect(panel.getByText(/survives at least [1-9]/)).toBeVisible();
  await panel.getByRole("button", { name: "Stop" }).click();
  await expect(panel.getByText("Stopped.")).toBeVisible();
});

test("a game against random pieces starts at once, however large", async ({ page }) => {
  await page.goto(
    "#/tetris?width=10&height=20&pieces=tetromino&moves=srs&hold=yes&preview=8&seed=1",
  );
  await expect(placed(page)).toHaveText("0");
  await keys(page, "Space");
  await expect(placed(page)).toHaveText("1");
});
