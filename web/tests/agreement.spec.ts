// The page and the program give the same answers.

import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { choose, copied, drop, enter, press, program, ROOT, saved, test, verdict } from "./support";

const HOLED = Array.from({ length: 14 }, (_, row) =>
  row % 4 === 2 ? "###..###..######" : "################",
).join("\n");

const CASES: [link: string, flags: string][] = [
  ["region=12x10", "--board 12x10"],
  ["region=60x3", "--board 60x3"],
  ["region=aztec-17", "--aztec 17"],
  ["region=contest-9-1-40-81", "--board 9x9 --cut 1,1 --cut 5,4 --cut 9,9"],
  ["region=aztec-8&horizontal=1,1/2&vertical=3", "--aztec 8 --horizontal 1,1/2 --vertical 3"],
  ["", "-"],
];

for (const [link, flags] of CASES) {
  test(`the same count and the same samples for ${flags}`, async ({ page }) => {
    await page.goto(`#/dominoes?seed=7&count=yes&${link}`);
    if (!link) await drop(page, "holes.txt", HOLED);
    await expect(page.locator("output")).toHaveText(program(`domino count ${flags}`, HOLED).trim());
    for (const seed of ["7", "18446744073709551615"]) {
      await enter(page, "Seed", seed);
      const sample = program(`domino sample ${flags} --seed ${seed} --format json`, HOLED);
      await expect(async () => expect(`${await saved(page, "Proof")}`).toBe(sample)).toPass();
    }
    expect(program("verify", await saved(page, "Proof of the count"))).toMatch(/^OK/);
  });
}

test("the same heat map and heights", async ({ page }) => {
  await page.goto("#/dominoes?region=6x4&view=heat");
  await expect(page.locator(".colour-bar")).toBeVisible();
  const heat = program("domino probabilities --board 6x4 --format svg");
  expect(`${await saved(page, "SVG")}`).toBe(heat);

  await page.goto("#/dominoes?region=aztec-5&view=heights&seed=2");
  await expect(page.getByText("Heights, with a contour")).toBeVisible();
  const sample = program("domino sample --aztec 5 --seed 2 --format json");
  expect(`${await saved(page, "SVG")}`).toBe(program("domino heights --format svg", sample));
  expect(`${(await saved(page, "PNG")).subarray(1, 4)}`).toBe("PNG");
  expect(`${(await saved(page, "PDF")).subarray(0, 4)}`).toBe("%PDF");
});

test("the same windows of the largest spiral, in all eight forms", async ({ page }) => {
  const [x, y] = ["2147483646..2147483649", "2147483647..2147483650"];
  await page.goto(`#/spiral?side=4294967295&x=${x}&y=${y}`);
  for (const heading of ["north", "east", "south", "west"]) {
    for (const turn of ["left", "right"]) {
      await page.getByRole("radio", { name: `Start ${heading}, turn ${turn}` }).check();
      const flags = `--heading ${heading} --turn ${turn} --x ${x} --y ${y}`;
      await expect(page.locator("pre")).toHaveText(program(`spiral window 4294967295 ${flags}`));
    }
  }
  await page.goto("#/spiral?side=5&heading=north&x=2..4&y=2..3");
  const contest = program("solve klasy", "5 POLNOC PRAWO 2 4 2 3");
  expect(await copied(page, "Copy the window")).toBe(contest);
});

test("the same chance of a perfect clear for a pasted fumen", async ({ page }) => {
  const fumen = "v115@9gE8DeG8CeH8BeG8CeA8JeAgH";
  await page.goto("#/clear?field=XXXXXX____/XXXXXX____&queue=I,*p4&hold=no");
  await page.getByLabel("Paste a fumen").fill(fumen);
  await page.getByLabel("Paste a fumen").blur();
  const printed = program(`tetris clear ${fumen} --queue I,*p4 --no-hold --solutions`);
  await expect(verdict(page)).toHaveText(printed.split("\n")[0] ?? "");
  await expect(page.locator(".gallery li")).toHaveCount(
    Number(printed.match(/(\d+) solutions/)?.[1]),
  );
});

test("the same saves and minimal set, with other kicks", async ({ page }) => {
  const rows = "XXXXX_____\nXXXXXX____\nXXXXXXX___\nXXXXXX____";
  const flags = "--queue I,*p4 --kicks tetrio";
  const printed = JSON.parse(
    program(`tetris clear - ${flags} --saves --minimal --format json`, rows),
  );
  await page.goto(
    `#/clear?field=${rows.replaceAll("\n", "/")}&queue=I,*p4&kicks=tetrio&list=minimal`,
  );
  await expect(page.locator(".gallery li")).toHaveCount(printed.minimal.length);
  expect(await copied(page, "Copy as one fumen")).toBe(printed.minimal_fumen);
  await choose(page, "Saves");
  await expect(
    page.getByText(`T: ${((100 * printed.saves.T) / printed.queues).toFixed(2)}%`),
  ).toBeVisible();
});

test("the same claim for every released proof, and a forged one is wrong", async ({ page }) => {
  const folder = `${ROOT}/tests/proofs`;
  await page.goto("#/proof");
  for (const name of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
    const proof = readFileSync(`${folder}/${name}`);
    await drop(page, name, proof);
    await expect(page.locator(".result.good")).toContainText(name);
    const [claim] = JSON.parse(program("verify --format json", proof)).claims;
    await expect(page.locator(".result")).toContainText(claim, { ignoreCase: true });
  }
  await press(page, "A count");
  const editor = page.getByRole("textbox");
  await expect(editor).toHaveValue(/12988816/);
  await editor.fill((await editor.inputValue()).replace("12988816", "12988817"));
  await press(page, "Check the text");
  await expect(verdict(page)).toHaveText("The proof is wrong.");
  await page.reload();
  await expect(verdict(page)).toHaveText("The proof is wrong.");
  await page.goBack();
  await expect(verdict(page)).toHaveText("The proof holds.");
});
