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

test("a double click adds or removes one row, and what is typed at once is not lost", () =>
  onBench({ "s.toml": TEACHERS }, async ({ page, tab, pressTwice, settled }) => {
    await tab("Scenario");
    await pressTwice("Remove teacher 2");
    await settled();
    await pressTwice("Add a student");
    await settled();
    await page.getByRole("button", { name: "Add a teacher" }).click();
    await page.keyboard.type("Di the old");
    await settled();
    const text = await draftOf(page);
    assert.deepEqual(
      text.match(/label = "[^"]*"/g).map((label) => label.slice(9, -1)),
      ["Ada", "Cy", "Di the old", "student 1"],
    );
  }));

test("typing leaves only its last text, a rename is followed, and a removal asks", () =>
  onBench({ "s.toml": TEACHERS }, async ({ page, tab, type, press, field, settled }) => {
    await tab("Scenario");
    await field("Add a key").selectOption("fee");
    await page.keyboard.type("15");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Backspace");
    await field("Modifier").click();
    await page.keyboard.press("End");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("2", { delay: 100 });
    await type("Teacher 1: Label", "Bo, the younger");
    await settled();
    const wanted = TEACHERS.replace("= 1", "= 2").replaceAll('"Ada"', '"Bo, the younger"');
    assert.equal(await draftOf(page), wanted);

    await press("Remove teacher 1");
    await page.locator("#question", { hasText: 'the target "Ada is good"' }).waitFor();
    await press("Keep it");
    await field("Add a key").selectOption("worth");
    await page.keyboard.type("5,10");
    await page.locator("#scenario .fault", { hasText: "two values or one?" }).waitFor();
    await settled();
    assert.equal(await draftOf(page), wanted);
  }));

test("a row or a column of bonuses can be pasted, and is shown by die total", () =>
  onBench({ "s.toml": TEACHERS }, async ({ page, field, settled }) => {
    await page.locator("summary", { hasText: "Dice" }).click();
    for (const pasted of ["-3\t-1\t0\t+2\r\n", "-3\r\n-1\r\n0\r\n+2\r\n"]) {
      await field("Bonus").fill(pasted);
      await settled();
      const cells = await page.locator(".bonuses span").allTextContents();
      assert.deepEqual(cells, ["1-3", "2-1", "30", "4+2"]);
      await field("Bonus").fill("fit");
    }
  }));

test("a cast shows every column at 1280 px, and its slow figures can be stopped", () =>
  onBench(
    {},
    async ({ page, tab, type, press, settled }) => {
      await page.locator("#scenarios").selectOption(JSON.stringify({ shipped: "campaign.toml" }));
      await tab("Scenario");
      await type("Trials", "1e10");
      await settled();
      const cutOff = await page.evaluate(() => {
        const boxes = [...document.querySelectorAll("#scenario .scroll")];
        return boxes.filter((box) => box.scrollWidth > box.clientWidth).length;
      });
      assert.equal(cutOff, 0);
      await page.locator("#figures .progress", { hasText: "Playing the campaigns" }).waitFor();
      await press("Stop");
      await page.getByRole("button", { name: "Go on" }).waitFor();
      await type("Trials", "20");
      await page.locator("#live .campaign:not(.stale)", { hasText: "Which strategy" }).waitFor();
      const said = await page.locator("#live .campaign").innerText();
      assert.equal(said.match(/\(campaign, party of 4\)/g).length, 1);

      const figures = await page.locator("#live .campaign").elementHandle();
      await tab("Rules");
      await settled();
      await page.waitForSelector("#live[aria-busy=false]");
      assert.ok(await figures.evaluate((element) => element.isConnected), "it was played again");
    },
    { width: 1280, height: 800 },
  ));

test("Plan advises a campaign, and keeps nothing of the setup picked before", () => {
  const scenario = readFileSync("scenarios/tour.toml", "utf8");
  return onBench({ "s.toml": scenario }, async ({ page, tab }) => {
    await tab("Plan");
    await page.locator("#campaign-plans", { hasText: "What look-ahead would do" }).waitFor();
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

test("a new routine shows what its figures rest on, and a campaign's target is on its best habit", () =>
  onBench({ "s.toml": "trials = 20\n" }, async ({ page, tab, press, field, settled }) => {
    await tab("Scenario");
    await press("Add a campaign");
    await field("Teacher 1: Training value").waitFor();
    await press("Add a target");
    assert.equal(await field("Where strategy").inputValue(), "best-habit");
    await press("Add a routine");
    await field("Hours per week").fill("4");
    await settled();
    assert.match(await draftOf(page), /\[\[routine\]\]\n(name = .*\n)?hours_per_week = 4\n/);
    assert.ok(await page.locator("#fault").isHidden());
  }));

test("a second tap before the row has come adds no namesake", () =>
  onBench({ "s.toml": TEACHERS }, async ({ page, tab, settled }) => {
    await tab("Scenario");
    await page.getByRole("button", { name: "Add a student" }).evaluate((button) => {
      button.click();
      button.click();
    });
    await settled();
    assert.deepEqual((await draftOf(page)).match(/student \d/g), ["student 1"]);
  }));

test("a removed study's figures go before a slow campaign's have come", () =>
  onBench({}, async ({ page, tab, type, press }) => {
    await page
      .locator("#scenarios")
      .selectOption(JSON.stringify({ shipped: "party-balance.toml" }));
    await tab("Scenario");
    await type("Trials", "1e10");
    const study = page.locator("#live .study", { hasText: "one-session" });
    await study.waitFor();
    await press("Remove Training (Torg)");
    await press("Remove all of it");
    await study.waitFor({ state: "detached" });
    assert.equal(await page.locator("#live").getAttribute("aria-busy"), "true");
  }));
