// Redraws every picture of the manual from the program itself. Run it from the project's root,
// after `npm ci`, and then look at each. TUTELAGE names the build to use.

import { copyFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { onBench } from "../tests/browser/bench.js";
import { folder, tutelage, visit } from "../tests/browser/desk.js";

/** @typedef {import("playwright-core").Page} Page */

cpSync("scenarios", join(folder, "scenarios"), { recursive: true });

/** @param {string} line A command's words, of which none has a space in it. */
const run = (line) => tutelage(...line.split(" "));

/**
 * @param {string} written A file that a command wrote.
 * @param {string} picture Its place in the project.
 */
const keep = (written, picture) => copyFileSync(join(folder, written), picture);

/**
 * @param {string} written A page that a command wrote.
 * @param {string} picture Its place in the project.
 * @param {{width: number, height: number}} viewport
 * @param {(page: Page) => Promise<void>} [prepare]
 */
function photograph(written, picture, viewport, prepare) {
  /** @param {Page} page */
  async function take(page) {
    await prepare?.(page);
    await page.screenshot({ path: picture });
  }
  return visit(written, take, { viewport });
}

test("the tour's plots", () => {
  run("run");
  for (const name of ["session-length-eventual-cost-lines.png", "routine-weeks-ways.png"]) {
    keep(`output/tour/${name}`, `output/example/${name}`);
  }
});

test("the map of habits", () => {
  run("run scenarios/when-training-pays.toml --out pays");
  keep("pays/one-soldier-best-habit-map.png", "docs/map.png");
});

test("a timetable", () => {
  run("init");
  run("downtime scenario.toml --length 3w --results failure,success --out tonight");
  keep("tonight/timetable.png", "docs/downtime.png");
});

test("an audit's report", () => {
  run("audit scenarios/balance.toml --out audit");
  return photograph("audit/report.html", "docs/report.png", { width: 1060, height: 1400 });
});

test("the GM's sheet", () => {
  run("tune scenarios/real-stakes.toml --free chart,cost.failed_commitment=0..8 --out stakes");
  run("sheet sheet.html --rules stakes/tuned-rules.toml");
  return visit("sheet.html", (page) =>
    page.locator("article").first().screenshot({ path: "docs/sheet.png" }),
  );
});

test("the planner", () => {
  run("planner planner.html");
  /** @param {Page} page */
  async function describeSession(page) {
    await page.locator("[name=training_value]").fill("11");
    await page.locator("[name=teacher_adds]").fill("1");
    await page.locator("[name=teacher_distracted]").check();
    await page.locator("[name=unskilled_use]").selectOption("barred");
    await page.locator("h1").click();
  }
  const viewport = { width: 1060, height: 1060 };
  return photograph("planner.html", "docs/planner.png", viewport, describeSession);
});

test("the workbench", () =>
  onBench(
    {},
    async ({ page, type, settled }) => {
      await page.locator("#scenarios").selectOption(JSON.stringify({ shipped: "balance.toml" }));
      await settled();
      await type("Base difficulty", "7");
      await page.getByRole("tab", { name: "Figures" }).click();
      await settled();
      await page.locator("#live[aria-busy=false]").waitFor();
      await page.screenshot({ path: "docs/workbench.png" });
    },
    { width: 1366, height: 1010 },
  ));
