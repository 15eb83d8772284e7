// The workbench's forms, under hands as quick as people's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { onBench } from "./bench.js";

const TEACHERS = `[[training]]
modifier = 1 # hard
teachers = [
  { label = "Ada" },
  { label = "Bo" },
  { label = "Cy" },
]

[[target]]
name = "Ada is good"
figure = "success_rate"
where = { teacher = "Ada" }
min = 0.5
`;

const draftOf = (page) => page.locator("#scenario-text").inputValue();

test("typing leaves only its last text", () =>
  onBench({ "s.toml": TEACHERS }, async ({ page, tab, field, settled }) => {
    await tab("Scenario");
    await field("Add a key").selectOption("fee");
    await page.keyboard.type("15");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Backspace");
    await field("Modifier").click();
    await page.keyboard.press("End");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("2", { delay: 100 });
    await settled();
    const wanted = TEACHERS.replace("= 1", "= 2");
    assert.equal(await draftOf(page), wanted);
  }));

test("Plan keeps nothing of the setup picked before", () => {
  const scenario = readFileSync("scenarios/tour.toml", "utf8");
  return onBench({ "s.toml": scenario }, async ({ page, tab }) => {
    await tab("Plan");
    const pick = (study, label) =>
      page.locator(`#pair select[data-study=${study}]`).first().selectOption({ label });
    await pick("session-length", "busy expert of 14");
    await page.locator("#working code", { hasText: /distracted.*barred/ }).waitFor();
    await pick("conditions", "nothing special");
    await page
      .locator("#working code", { hasText: /^tutelage plan --training-value=11$/ })
      .waitFor();
  });
});

test("a link in a job's report never takes the report's place", () =>
  onBench({ "s.toml": TEACHERS }, async ({ page, tab, press, field }) => {
    await tab("Simulate");
    await field("Trials for each setup").fill("100");
    await press("Simulate");
    const report = page.frameLocator("#run iframe");
    await report.locator("h1").waitFor();
    for (const summary of await report.locator("summary").all()) await summary.click();
    const links = await report.locator("a:not([href^='#'])").all();
    assert.ok(links.length > 0);
    for (const link of [links[0], links.at(-1)]) {
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      assert.equal(await download.failure(), null);
    }
    assert.ok(await report.locator("h1").isVisible());
  }));
