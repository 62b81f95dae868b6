import { expect } from "@playwright/test";
import { choose, enter, notice, onScreen, press, program, saved, test, verdict } from "./support";

const PUZZLES = {
  "Two corners": "8x8 --cut 1,1 --cut 8,8 --pieces I2",
  "One corner": "8x8 --cut 1,1 --pieces I3",
  "25 bars": "10x10 --pieces I",
  "25 Ts": "10x10 --pieces T",
  "Ls and a square": "8x8 --pieces L:15,O:1",
};

test("a puzzle hides its argument until asked, and then has the program's", async ({ page }) => {
  await page.goto("#/dominoes?count=yes");
  for (const [name, flags] of Object.entries(PUZZLES)) {
    await press(page, name);
    await expect(verdict(page)).toHaveText(/Can .*\?$/);
    await expect(page.locator("main")).not.toContainText(/No tiling|number of tilings|shaded/);
    await expect(page.getByRole("button", { name: "Proof", exact: true })).toBeDisabled();
    await press(page, "Show the answer");
    const argument = program(`polyomino tile --board ${flags}`).split("\n\n").at(-1) ?? "";
    await expect(page.locator(".answer")).toContainText(argument);
    expect(program("verify", await saved(page, "Proof"))).toContain("has no tiling");
  }
});

test("the steps are the program's list, and end where it does", async ({ page }) => {
  const flags = "--board 4x3 --pieces L3";
  const list = program(`polyomino list ${flags} --format json`).trim().split("\n");
  await page.goto("#/dominoes?region=4x3&pieces=L3&count=yes");
  await expect(page.locator("output")).toHaveText(`${list.length}`);
  for (const [index, tiling] of list.entries()) {
    await press(page, index ? "Next" : "Step through the tilings");
    expect(`${await saved(page, "Proof")}`.trim()).toBe(tiling);
  }
  await expect(page.getByRole("button", { name: "Next" })).toBeDisabled();
  await enter(page, "Tiling number", "9");
  await expect(page.locator(".task")).toContainText("no tiling 9; the last is 4");
  await expect(verdict(page)).toHaveCount(0);
  expect(`${await saved(page, "Region")}`).toBe("####\n".repeat(3));

  await choose(page, "Random");
  await enter(page, "Seed", "5");
  expect(`${await saved(page, "SVG")}`).toBe(
    program(`polyomino sample ${flags} --seed 5 --format svg`),
  );
});

test("each painted shape is a piece, and a painted board is tiled afresh", async ({ page }) => {
  await page.goto("#/dominoes?region=3x2&count=yes&at=1.5,1,5");
  await page.getByText("Draw your own").click();
  const square = (name: string) => page.getByRole("checkbox", { name: `Column ${name}` });
  for (const name of ["1, row 1", "2, row 1", "1, row 2", "5, row 1", "5, row 2"])
    await square(name).click();
  await expect(page.locator(".shapes li")).toHaveCount(2);
  await expect(page.locator("output")).toHaveText(
    program("polyomino count --board 3x2 --pieces L3,I2"),
  );

  await press(page, "Tetrominoes");
  await expect(page.getByText("The cells don't add up")).toBeVisible();
  await press(page, "Trominoes");
  await press(page, "Step through the tilings");
  await page.mouse.click(...(await onScreen(page, [1.5, 1, 5]))(0.5, 0.5));
  await expect(verdict(page)).toHaveText("No tiling.");
  await expect(page).not.toHaveURL(/step=/);
});

test("a hexagon has the program's samples, count and heat map", async ({ page }) => {
  await page.goto("#/dominoes?pieces=T&count=yes");
  await press(page, "Hexagon");
  for (const [label, side] of Object.entries({
    "Top side": "3",
    "Upper right": "4",
    "Lower right": "5",
    Seed: "2",
  })) {
    await enter(page, label, side);
  }
  await expect(page.getByLabel("Columns")).toHaveCount(0);
  const lozenge = (words: string) => program(`lozenge ${words} --hexagon 3,4,5`);
  await expect(page.locator("output")).toHaveText(lozenge("count"));
  expect(`${await saved(page, "Proof")}`).toBe(lozenge("sample --seed 2 --format json"));
  expect(program("lozenge count", await saved(page, "Region"))).toBe(lozenge("count"));
  expect(program("verify", await saved(page, "Proof of the count"))).toMatch(/^OK/);
  await choose(page, "Heat map");
  await expect(page.locator(".colour-bar")).toBeVisible();
  expect(`${await saved(page, "SVG")}`).toBe(lozenge("probabilities --format svg"));
});

test("a link whose keys don't go together is refused", async ({ page }) => {
  for (const [query, cause] of Object.entries({
    "pieces=T&vertical=2": "only for dominoes",
    "region=hexagon-2-2-2&horizontal=2": "only for dominoes",
    "region=hexagon-2-2-2&pieces=T": "triangles",
    "region=hexagon-2-0-2": "a side of 0",
    "pieces=T&view=heat": "polyominoes don't have",
    "step=2": "needs pieces",
  })) {
    await page.goto(`#/dominoes?${query}`);
    await expect(notice(page)).toContainText(cause);
  }
});

test("a hidden puzzle's picture has one shade", async ({ page }) => {
  await page.goto("#/dominoes?region=4x4&pieces=T&hidden=yes");
  const fills = new Set(`${await saved(page, "SVG")}`.toLowerCase().match(/(?<=fill=")#\w+/g));
  expect([...fills].sort()).toEqual(["#e2e2e0", "#fafaf7"]);
});
