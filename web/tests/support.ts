import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";

export const ROOT = resolve(import.meta.dirname, "../..");
const PROGRAM = process.env.GRIDPROOF ?? `${ROOT}/target/debug/gridproof`;

/** Every test also fails on an uncaught error, and on a request to anywhere but the page's own folder. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (!request.url().startsWith(`${baseURL}`)) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** What the program prints. */
export function program(words: string | string[], input: string | Buffer = ""): string {
  const all = typeof words === "string" ? words.split(" ") : words;
  const { status, stdout, stderr, error } = spawnSync(PROGRAM, all, { input, encoding: "utf8" });
  expect(status, stderr || error?.message).toBe(0);
  return stdout;
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function enter(page: Page, label: string, text: string): Promise<void> {
  const input = page.getByRole("textbox", { name: label, exact: true });
  await input.fill(text);
  await input.press("Enter");
}

export function choose(page: Page, name: string): Promise<void> {
  return page.getByRole("radio", { name, exact: true }).check();
}

export async function saved(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path());
}

export async function copied(page: Page, button: string): Promise<string> {
  await press(page, button);
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function drop(page: Page, name: string, contents: string | Buffer): Promise<void> {
  await page.locator("main > *").waitFor();
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...Buffer.from(contents)] },
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Where places on the grid are on the screen, with the camera `at=X,Y,SPAN`. */
export async function onScreen(page: Page, [x0, y0, span]: [number, number, number]) {
  const box = await page.getByRole("application").boundingBox();
  if (!box) throw new Error("the grid is not shown");
  const scale = Math.min(box.width, box.height) / span;
  return (x: number, y: number): [number, number] => [
    box.x + box.width / 2 + (x - x0) * scale,
    box.y + box.height / 2 + (y - y0) * scale,
  ];
}

export const verdict = (page: Page) => page.locator(".verdict").first();
export const notice = (page: Page) => page.locator(".notices");
