// Opens reports in headless Chromium and uses them as a reader would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { FOLDER, HOSTILE, MODELS, build, generate, setting } from "./models.mjs";

/** @typedef {import("playwright-core").Page} Page */

const browser = await chromium.launch({ executablePath: setting("CHROMIUM") });
after(() => browser.close());

/**
 * Opens a report for `use`, and fails if the page requests anything or logs an error.
 * @param {string} name
 * @param {(page: Page, model: any) => Promise<void>} use
 */
async function withReport(name, use) {
  const model = build(name);
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  const address = pathToFileURL(join(FOLDER, `${name}.html`)).href;
  /** @type {string[]} */
  const events = [];
  page.on("request", (request) => events.push(request.url()));
  // A request that the page's own policy blocks shows here.
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  await page.goto(address);
  await use(page, model);
  assert.deepEqual(events, [address]);
  await page.close();
}

/** @param {Page} page */
const drawnPoints = (page) =>
  page.$$eval("#shape circle", (circles) =>
    circles.map((circle) => ["cx", "cy"].map((name) => Number(circle.getAttribute(name)))),
  );

/**
 * @param {number[]} found
 * @param {number[]} expected
 * @param {number} tolerance
 */
function assertNear(found, expected, tolerance) {
  assert.equal(found.length, expected.length);
  const gap = Math.max(...found.map((value, index) => Math.abs(value - expected[index])));
  assert.ok(gap <= tolerance, `off by ${gap}, and ${tolerance} is allowed`);
}

/**
 * Centres points and gives them unit spread, so that only their shape is left.
 * @param {number[][]} points
 */
function normalised(points) {
  const middle = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const centred = points.flatMap(([x, y]) => [x - middle[0], y - middle[1]]);
  return centred.map((value) => value / Math.hypot(...centred));
}

/**
 * Checks the table of coordinates and the picture against `pliant generate`.
 * @param {Page} page
 * @param {{dims: number, size: number}} model
 * @param {number[]} expected
 */
async function assertShows(page, { dims, size }, expected) {
  const cells = await page.locator("#coordinates td").allTextContents();
  assertNear(cells.map(Number), expected, 1e-5 * size);

  // With y up, a solid is first seen turned by −0.5 about y and tilted by 0.3.
  const [turn, tilt] = dims === 3 ? [-0.5, 0.3] : [0, 0];
  const seen = Array.from({ length: expected.length / dims }, (_, point) => {
    const [x, y, z = 0] = expected.slice(point * dims, (point + 1) * dims);
    const [across, nearer] = [Math.atan2(x, z) + turn].flatMap((angle) =>
      [Math.sin(angle), Math.cos(angle)].map((part) => part * Math.hypot(x, z)),
    );
    return [across, nearer * Math.sin(tilt) - y * Math.cos(tilt)];
  });
  assertNear(normalised(await drawnPoints(page)), normalised(seen), 1e-5);
}

for (const name of Object.keys(MODELS)) {
  test(`${name}: the sliders give the shapes that pliant generate gives`, () =>
    withReport(name, async (page, model) => {
      await page.screenshot({ path: join(FOLDER, `${name}.png`), fullPage: true });
      await page.selectOption("#up", "+y");
      await assertShows(page, model, generate(name, "--weights=0"));

      const sliders = await page.getByRole("slider").all();
      assert.equal(sliders.length, model.analysis.length);
      for (const pattern of [[1, -0.5], [-3, 3, 2.25], [0.37, 1.9, -2.6, -1.1]]) {
        const weights = sliders.map((_, mode) => pattern[mode % pattern.length]);
        for (const [mode, slider] of sliders.entries()) await slider.fill(String(weights[mode]));
        assert.equal(await page.textContent("#option"), `--weights=${weights}`);
        await assertShows(page, model, generate(name, `--weights=${weights}`));
      }
      assert.equal(await page.locator("svg.mode:has(path)").count(), sliders.length);
      assert.equal(await page.locator("svg.misfit:has(path)").count(), 8);
      const treePoints = model.kind === "hybrid" ? model.mean.length / model.dims : 0;
      assert.equal(await page.locator("#tree circle").count(), treePoints);
    }));
}

test("the models reach hidden pivots and an angle that is not folded", () => {
  assert.ok(build("hidden-pivots").structure.pivots.length > 0);
  build("unfolded-axis");
  assert.match(readFileSync(join(FOLDER, "unfolded-axis.html"), "utf8"), /"axis":\d/);
});

test("the mouse, the keyboard and the buttons move the sliders", () =>
  withReport("face", async (page, model) => {
    await page.selectOption("#up", "+y");
    const slider = page.getByRole("slider", { name: "Mode 2" });
    await slider.click({ position: { x: 30, y: 8 } });
    const clicked = Number(await slider.inputValue());
    assert.ok(clicked < -1);
    await assertShows(page, model, generate("face", `--weights=0,${clicked}`));
    await slider.press("End");
    await assertShows(page, model, generate("face", "--weights=0,3"));

    await page.getByRole("button", { name: "wink" }).click();
    await assertShows(page, model, generate("face", "--pose=wink"));
    await page.getByRole("button", { name: "Mean" }).click();
    await assertShows(page, model, generate("face", "--weights=0"));
    await page.getByRole("button", { name: "A training shape" }).click();
    assertNear([Number(await slider.inputValue())], [model.training.sample_weights[0][1]], 0.01);
  }));

test("a solid turns when dragged, and turns back with the arrow keys", () =>
  withReport("hybrid-3d", async (page) => {
    const [before, firstMode] = [await drawnPoints(page), page.locator("svg.mode").first()];
    const modeBefore = await firstMode.innerHTML();
    await page.mouse.move(300, 500);
    await page.mouse.down();
    await page.mouse.move(350, 500, { steps: 5 });
    await page.mouse.up();
    assert.notDeepEqual(await drawnPoints(page), before);
    assert.notEqual(await firstMode.innerHTML(), modeBefore);
    for (let press = 0; press < 5; press++) await page.press("#shape", "ArrowLeft");
    assertNear((await drawnPoints(page)).flat(), before.flat(), 0.01);
  }));

test("names that hold markup show as that text", () =>
  withReport("hostile", async (page) => {
    await page.getByText("Coordinates of this shape").click();
    for (const place of ["#shape text", "#tree text", "#coordinates th", "button.pose"]) {
      const named = page.locator(place).filter({ hasText: HOSTILE });
      assert.equal(await named.textContent(), HOSTILE);
      assert.ok(await named.isVisible(), place);
    }
    assert.equal(await page.locator("#scatter text").last().textContent(), `<!--${HOSTILE}`);
    assert.equal(await page.locator("script").count(), 2);
    assert.equal(await page.locator("#explore b, #scatter b").count(), 0);
  }));

test("every picture saves as an SVG file that stands alone", () =>
  withReport("hostile", async (page) => {
    const viewer = await browser.newPage();
    const figures = await page.locator("figure").all();
    assert.equal(figures.length, await page.locator("svg").count());
    for (const figure of figures) {
      const started = page.waitForEvent("download");
      // Chromium drops downloads that come faster than ten a second.
      await figure.getByRole("button").click({ delay: 110 });
      const download = await started;
      const path = join(FOLDER, download.suggestedFilename());
      await download.saveAs(path);
      await viewer.goto(pathToFileURL(path).href);
      const contents = (/** @type {Element} */ svg) => [
        svg instanceof SVGSVGElement,
        svg.querySelectorAll("*").length,
        svg.textContent,
      ];
      assert.deepEqual(await viewer.$eval(":root", contents), await figure.locator("svg").evaluate(contents));
    }
  }));

test("the page fits a phone's width", () =>
  withReport("linear", async (page) => {
    await page.setViewportSize({ width: 390, height: 800 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }));
