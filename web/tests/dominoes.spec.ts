import { expect } from "@playwright/test";
import {
  choose,
  drop,
  enter,
  notice,
  onScreen,
  press,
  program,
  saved,
  test,
  verdict,
} from "./support";

test("the tiling follows a stroke, and reload and Back lose nothing", async ({ page }) => {
  await page.goto("#/dominoes?region=4x4&at=2,2,10");
  await expect(verdict(page)).toHaveText("Tiled with 8 dominoes.");
  const at = await onScreen(page, [2, 2, 10]);
  await page.mouse.click(...at(0.5, 0.5));
  await page.mouse.click(...at(3.5, 3.5));
  await expect(verdict(page)).toHaveText(/^No tiling: .* 6 dominoes and leaves 2 cells/);
  await expect(page.getByText(/Each of the 8 red cells .* only 6 \(blue\)/)).toBeVisible();

  // Past the box's corner, which then moves.
  await page.mouse.move(...at(0.5, 0.5));
  await page.mouse.down();
  await expect(verdict(page)).toHaveText(/7 dominoes and leaves 1 cell/);
  await page.mouse.move(...at(-0.5, 0.5), { steps: 3 });
  await page.mouse.move(...at(-0.5, -0.5), { steps: 3 });
  await page.mouse.up();
  await expect(verdict(page)).toHaveText(/8 dominoes and leaves 1 cell/);

  await page.reload();
  await expect(verdict(page)).toHaveText(/8 dominoes and leaves 1 cell/);
  expect(`${await saved(page, "Region")}`).toBe("#....\n#####\n.####\n.####\n.###.\n");
  await page.goBack();
  await expect(verdict(page)).toHaveText(/6 dominoes and leaves 2 cells/);
  expect(program("verify", await saved(page, "Proof"))).toMatch(/^OK: .* no tiling/);
});

test("one finger paints, and two zoom without painting", async ({ page, context }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("#/dominoes?region=blank&at=5,5,10");
  await expect(verdict(page)).toHaveText("No cells yet.");
  const [at, screen] = [await onScreen(page, [5, 5, 10]), await context.newCDPSession(page)];
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: [number, number][]) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  await touch("touchStart", at(2.5, 2.5));
  await touch("touchMove", at(7.5, 2.5));
  await touch("touchEnd");
  await expect(verdict(page)).toHaveText("Tiled with 3 dominoes.");

  await touch("touchStart", at(4, 6.5));
  await touch("touchStart", at(4, 6.5), at(6, 6.5));
  await touch("touchMove", at(3, 6.5), at(7, 6.5));
  await touch("touchEnd");
  await expect(page).toHaveURL(/drawn-6x1-.*,5$/);
  await expect(verdict(page)).toHaveText("Tiled with 3 dominoes.");
});

test("the keyboard alone paints, zooms and changes the view", async ({ page }) => {
  await page.goto("#/dominoes?region=4x2");
  await expect(verdict(page)).toHaveText("Tiled with 4 dominoes.");
  await page.getByRole("radio", { name: "Tiling" }).focus();
  for (const key of ["ArrowRight", "ArrowRight", "Tab", "Space", "ArrowDown", "Space", "-"]) {
    await page.keyboard.press(key);
  }
  await expect(verdict(page)).toHaveText("Tiled with 3 dominoes.");
  await expect(page.locator(".colour-bar")).toBeVisible();
  await expect(page).toHaveURL(/view=heat.*at=/);
});

test("a bad file or a bad weight is named, and the work stays", async ({ page }) => {
  await page.goto("#/dominoes");
  await drop(page, "plan.csv", Buffer.from("\ufeffx;x;x\r\n;x;\r\n", "utf16le"));
  await expect(verdict(page)).toHaveText(/1 domino and leaves 2 cells/);
  const address = page.url();
  await drop(page, "<img src=x>.jpg", Buffer.from([0xff, 0xd8, 0xff, 0xe0]));
  await expect(notice(page)).toContainText("<img src=x>.jpg: found a JPEG or GIF picture");
  await enter(page, "Vertical", "1,-2");
  await expect(notice(page)).toContainText("The vertical weights: row 1, column 2");
  await expect(page.getByLabel("Vertical")).toHaveValue("1,-2");
  await expect(verdict(page)).toHaveText(/1 domino and leaves 2 cells/);
  expect(page.url()).toBe(address);
});

test("what is too large is refused with its command", async ({ page }) => {
  await page.goto("#/dominoes?region=contest-1501-1-2-3&count=yes");
  await expect(page.locator("main code")).toContainText(
    "gridproof domino count --board 1501x1501 --cut 1,1 --cut 1,2 --cut 1,3",
  );
  await press(page, "Diamond");
  await enter(page, "Order of the diamond", "5000");
  await expect(notice(page)).toContainText("gridproof domino tile --aztec 5000");
  await expect(page.locator(".verdict")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(verdict(page)).toHaveText("Tiled with 600 dominoes.");
});

test("long work shows its progress, leaves the page alive, and stops", async ({ page }) => {
  await page.goto("#/dominoes?region=contest-301-2-3-45301");
  await press(page, "Count the tilings");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\./);
  await choose(page, "Move");
  await press(page, "Zoom in");
  await expect(page).toHaveURL(/at=/);
  await press(page, "Stop");
  await expect(page.getByText("Stopped.")).toBeVisible();
  await press(page, "Board");
  await expect(page.locator("output")).toHaveText("12988816");
});

test("a diamond of order 500 freezes in four colours", async ({ page }) => {
  await page.goto("#/dominoes?region=aztec-500&seed=1&at=500,500,1000");
  await expect(page.getByText("drawn at random")).toBeVisible();
  const corners = (canvas: HTMLCanvasElement) => {
    const reach = 0.46 * Math.min(canvas.width, canvas.height);
    const pixel = (right: number, down: number) => {
      const [x, y] = [canvas.width / 2 + right * reach, canvas.height / 2 + down * reach];
      return canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.join();
    };
    return [pixel(0, -1), pixel(0, 1), pixel(-1, 0), pixel(1, 0)];
  };
  const colours = ["230,159,0,255", "240,220,78,255", "0,114,178,255", "86,180,233,255"];
  await expect.poll(() => page.locator("canvas").evaluate(corners)).toEqual(colours);
});
