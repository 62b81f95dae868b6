import { expect } from "@playwright/test";
import { drop, enter, notice, test, verdict } from "./support";

test("a painted field gets its chance, and one queue its moves", async ({ page }) => {
  await page.goto("#/clear?field=XXXXXX____/XXXXXX____&queue=*&hold=no");
  await expect(page.getByText("The queue is too short")).toBeVisible();
  const square = (name: string) => page.getByRole("checkbox", { name });
  await square("Column 7, row 2").dragTo(square("Column 7, row 1"));
  await square("Column 8, row 2").press("Space");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await expect(verdict(page)).toHaveText("14.29%: 1 of 7 queues can clear 2 lines.");

  await drop(page, "field.txt", "XXXX?_____");
  await expect(notice(page)).toContainText("field.txt: line 1, column 5");
  await enter(page, "Queues", "O");
  await page.reload();
  await expect(page.locator(".gallery li")).toHaveText(["1: O"]);
});
