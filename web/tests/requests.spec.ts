// The table of requests, through the page. The program's and Python's tests put the same table to theirs.

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { drop, enter, notice, ROOT, saved, test, verdict } from "./support";

const LINES = readFileSync(`${ROOT}/tests/files/requests.jsonl`, "utf8").trim().split("\n");
const WINS = /^The (\w+) wins.*?(?:loses on piece (\d+))?\.$/;

/** Puts the request, and gives a way to read the answer in the table's words. */
async function ask(page: Page, line: string): Promise<() => Promise<string>> {
  const { job, answer, error, board, aztec, well, top_out, field, lines, proof, ...rest } =
    JSON.parse(line);
  const open = (screen: string, keys: object) => {
    const given = Object.entries({ ...rest, ...keys }).filter(([, value]) => value !== undefined);
    const word = (value: unknown) => `${value}`.replace("true", "yes").replace("false", "no");
    return page.goto(`#/${screen}?${new URLSearchParams(given.map(([k, v]) => [k, word(v)]))}`);
  };
  const region = aztec ? `aztec-${aztec}` : board?.join("x");
  const said = () => verdict(page).innerText();
  switch (job) {
    case "count":
      await open("dominoes", { region, count: "yes" });
      return () => page.locator("output").innerText();
    case "tile":
    case "sample":
      await open("dominoes", { region });
      return async () => {
        await said();
        return JSON.parse(`${await saved(page, "Proof")}`).tiling.join("/");
      };
    case "decide":
      await open("tetris", { width: well?.[0], height: well?.[1], top: top_out, decide: "yes" });
      return async () => (await said()).replace(WINS, "$1 $2").trim();
    case "clear":
      await open("clear", { field: "X_________" });
      await enter(page, "Its lines to clear", `${lines ?? ""}`);
      await drop(page, "field.txt", field);
      return async () => (await said()).match(/\d+ of \d+/)?.[0] ?? "";
    case "window":
      await open("spiral", {});
      return async () => (await page.locator("pre").innerText()).trim().replaceAll("\n", "/");
    default:
      await open("proof", {});
      await drop(page, "proof.json", proof);
      return async () => ((await said()) === "The proof holds." ? "valid" : "wrong");
  }
}

for (const line of LINES) {
  test(line, async ({ page }) => {
    const [{ answer, error }, read] = [JSON.parse(line), await ask(page, line)];
    if (error)
      await expect(notice(page).or(page.getByRole("alert")).getByText(error)).toBeVisible();
    else await expect.poll(read).toBe(answer);
  });
}
