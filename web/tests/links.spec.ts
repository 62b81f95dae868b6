import { expect } from "@playwright/test";
import { drop, notice, press, test, verdict } from "./support";

const BAD_LINKS: [link: string, cause: string][] = [
  ["nowhere", 'no page "nowhere"'],
  ["dominoes?colour=red", 'the key "colour"'],
  ["dominoes?__proto__=1", 'the key "__proto__"'],
  ["dominoes?seed=1&seed=2", "seed twice"],
  ["dominoes?seed=18446744073709551616", "from 0 to 18446744073709551615"],
  ["dominoes?view=<img src=x>", '"<img src=x>", expected one of tiling, heat, heights'],
  ["dominoes?region=%ff%", "found the region"],
  ["dominoes?region=0x8", "a side of 0"],
  ["dominoes?region=4294967295x4294967295", "4294967295"],
  ["dominoes?region=aztec-4294967295", "cells"],
  ["dominoes?region=contest-7-1-1-2", "twice"],
  ["dominoes?region=drawn-8x8-eF7z", "damaged"],
  ["dominoes?horizontal=1,2;3", "horizontal weights"],
  ["dominoes?at=1,NaN,3", "a place and a width"],
  ["spiral?side=4294967296", "from 1 to 4294967295"],
  ["spiral?side=5&x=6", "6"],
  ["spiral?x=4..2", "ends before it starts"],
  ["tetris?width=16&height=17", "256"],
  ["tetris?moves=srs", "tetromino"],
  ["tetris?play=dance", "the letters"],
  ["clear?queue=[SZ", "no ] after it"],
  ["clear?field=XXX", "rows such as"],
];

test("a bad link gets its cause, and the work stays", async ({ page }) => {
  await page.goto("#/dominoes?region=6x5");
  await expect(verdict(page)).toHaveText("Tiled with 15 dominoes.");
  for (const [link, cause] of BAD_LINKS) {
    await page.goto(`#/${link}`);
    await expect(notice(page), link).toContainText(cause, { ignoreCase: true });
    await expect(verdict(page)).toHaveText("Tiled with 15 dominoes.");
    await expect(page).toHaveURL(/#\/dominoes\?region=6x5$/);
    await page.keyboard.press("Escape");
  }
  await page.goto("?afresh#/dominoes?region=six");
  await expect(notice(page)).toContainText('"six"');
  await expect(verdict(page)).toHaveText("Tiled with 15 dominoes.");
});

test("a damaged link leaves the last verdict, and names stay text", async ({ page }) => {
  await page.goto("#/proof");
  await press(page, "A tiling");
  await expect(verdict(page)).toHaveText("The proof holds.");
  await page.goto(page.url().replace("tiling.json", "<b>bold</b>"));
  await expect(page.locator(".result")).toContainText("<b>bold</b>");
  const address = page.url();
  await page.goto(address.slice(0, -5));
  await expect(notice(page)).toContainText("damaged");
  await expect(verdict(page)).toHaveText("The proof holds.");
  expect(page.url()).toBe(address);
  await drop(page, "notes.txt", "<script>alert(1)</script>");
  await expect(page.locator("main .failure")).toContainText("notes.txt");
  await expect(page.locator(".verdict")).toHaveCount(0);
});

test("a tab leads back to the work that was left there", async ({ page }) => {
  await page.goto("#/dominoes?region=aztec-3");
  const tab = (name: string) => page.getByRole("navigation").getByRole("link", { name });
  await tab("Spiral").click();
  await page.reload();
  await tab("Tilings").click();
  await expect(verdict(page)).toHaveText("Tiled with 12 dominoes.");
});
