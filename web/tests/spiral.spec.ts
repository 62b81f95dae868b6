import { expect } from "@playwright/test";
import { choose, enter, notice, onScreen, press, program, test, verdict } from "./support";

test("large numbers stay exact, going to a number or to a cell", async ({ page }) => {
  await page.goto("#/spiral?side=4294967295");
  await enter(page, "Number", "18446744065119617001");
  await expect(verdict(page)).toHaveText("18446744065119617001");
  const [x, y] = program("spiral find 4294967295 18446744065119617001").trim().split(" ");
  await expect(page.getByText(`column ${x} and row ${y}`)).toBeVisible();

  await page.getByLabel("Column x").fill("1234567890");
  await enter(page, "Row y", "3000000001");
  await expect(verdict(page)).toHaveText(program("spiral at 4294967295 1234567890 3000000001"));
  await page.getByRole("application").press("ArrowUp");
  await page.reload();
  await expect(verdict(page)).toHaveText(program("spiral at 4294967295 1234567890 3000000002"));

  await enter(page, "Number", "18446744065119617026");
  await expect(notice(page)).toContainText("18446744065119617025");
});

test("a drag chooses a window, and a vast one is left to the program", async ({ page }) => {
  await page.goto("#/spiral?side=5&heading=north&at=2.5,2.5,6");
  await choose(page, "Select");
  const at = await onScreen(page, [2.5, 2.5, 6]);
  await page.mouse.move(...at(3.5, 2.5));
  await page.mouse.down();
  await page.mouse.move(...at(1.5, 3.5));
  await page.mouse.up();
  await expect(page.locator("pre")).toHaveText("18 25 22 17 24 23");

  await press(page, "A million");
  await press(page, "Copy the window");
  await expect(notice(page)).toContainText("gridproof spiral window 1000000 --heading north");
});
