// The main path of each screen in Firefox. Playwright drives only its own build of that, so Puppeteer does here.

import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { findBrowser } from "./browsers";
import { program, ROOT } from "./support";

test("each screen works in Firefox", async ({ baseURL }) => {
  const executablePath = findBrowser("Firefox", ["firefox-esr", "firefox"]);
  const defaultViewport = { width: 1280, height: 1600 };
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport });
  const [page, faults] = [await browser.newPage(), [] as unknown[]];
  page.on("pageerror", (error) => faults.push(error));
  const open = (link: string) => page.goto(`${baseURL}?${link.split("?")[0]}#/${link}`);
  const named = (name: string, role: string) =>
    page.locator(`::-p-aria([name="${name}"][role="${role}"])`);
  const press = (name: string) => named(name, "button").click();
  const type = async (label: string, text: string) => {
    await named(label, "textbox").click({ count: 3 });
    await page.keyboard.type(text);
  };
  const sees = (selector: string, text: string) =>
    expect
      .poll(() => page.$$eval(selector, (all) => all.map((it) => it.textContent).join()))
      .toContain(text.trim());
  const colours = () =>
    page.$eval("canvas", (it) => {
      const pixels = it.getContext("2d")?.getImageData(0, 0, it.width, it.height).data.buffer;
      return new Set(new Uint32Array(pixels ?? new ArrayBuffer(0))).size;
    });
  try {
    await test.step("home", async () => {
      await open("");
      await sees("h1", "solved exactly");
      await expect.poll(colours).toBeGreaterThan(4);
    });
    await test.step("tilings", async () => {
      await open("dominoes");
      await type("Columns", "7");
      // The press that ends the typing counts.
      await press("Count the tilings");
      await sees("output", program("domino count --board 7x8"));
      await page.locator("canvas").click();
      await sees(".verdict", "No tiling");
      await page.evaluate(() => history.back());
      await sees(".verdict", "Tiled with 28 dominoes");
      await press("25 Ts");
      await press("Show the answer");
      await sees(".answer", "each T covers 1 or 3 shaded cells");
      await press("Hexagon");
      await sees(".verdict", "Tiled with 1728 lozenges");
      await page.locator("label::-p-text(Heat map)").click();
      await sees(".answer", "likeliest lozenge");
      await expect.poll(colours).toBeGreaterThan(50);
    });
    await test.step("tetris", async () => {
      await open("tetris");
      await sees(".outlook", "for ever");
      for (const key of "h h h ") await page.keyboard.type(key);
      await sees("dd:first-of-type", "3");
      await type("Columns", "4");
      await type("Rows", "3");
      await press("Decide this game");
      await sees(".verdict", "loses on piece 9");
    });
    await test.step("clears", async () => {
      await open("clear");
      await type("Paste a fumen, or rows", "v115@9gE8DeG8CeH8BeG8CeA8JeAgH");
      await page.keyboard.press("Tab");
      await sees(".verdict", "514 of 840");
    });
    await test.step("spiral", async () => {
      await open("spiral?side=4294967295");
      await type("Number", "18446744065119617001\n");
      const [x, y] = program("spiral find 4294967295 18446744065119617001").trim().split(" ");
      await sees("main", `column ${x} and row ${y}`);
    });
    await test.step("check", async () => {
      await open("proof");
      const chooser = await page.waitForSelector("input[type=file]");
      await chooser?.uploadFile(`${ROOT}/tests/proofs/polyomino-1-colouring.json`);
      await sees(".verdict", "The proof holds.");
      await page.type("textarea", "x");
      await press("Check the text");
      await expect
        .poll(() => page.$eval("main", (it) => it.textContent))
        .not.toContain("The proof holds.");
    });
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
