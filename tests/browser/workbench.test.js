import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { onBench } from "./bench.js";
import { scrollsSideways } from "./desk.js";

const BALANCE = readFileSync("scenarios/balance.toml", "utf8");
const MARKUP = "<img src=x onerror=alert(1)>";

test("from the book's chart to a saved, tuned house rule and its handout", () =>
  onBench({}, async ({ page, settled, tab, press, json, targets, path }) => {
    assert.ok((await targets()).some((target) => !target.passed));
    await tab("Tune");
    await press("Find the smallest edit");
    const findings = await page.frameLocator("#tune iframe").locator(".findings").innerText();
    assert.match(findings, /choose Apply this edit/);
    assert.doesNotMatch(findings, /--|\.toml|_/);
    await press("Apply this edit");
    await settled();
    assert.ok((await targets()).every((target) => target.passed));
    await press("Save");
    await page.waitForFunction(() =>
      document
        .querySelector("#live-command")
        ?.textContent.includes("folder:tutelage check balance.toml --rules"),
    );
    assert.deepEqual(
      json(await page.locator("#live-command code").textContent()).targets,
      await targets(),
    );
    await tab("Take away");
    await press("Download the sheet");
    await page
      .locator("#take code", { hasText: "tutelage sheet --rules house-rules.toml" })
      .waitFor();
    assert.match(
      await page.evaluate(async () => (await fetch("results/sheet/sheet.html")).text()),
      /House rules change the difficulty/,
    );
    assert.match(readFileSync(path("house-rules.toml"), "utf8"), /^# Our house rules/);
  }));

test("other dice are pointed to a fitted chart, and the house rules have controls", () =>
  onBench({ "s.toml": BALANCE }, async ({ page, settled, tab, field, json, targets }) => {
    const figures = () => page.locator("#live").innerText();
    await field("Each earlier failure").fill("2");
    await page.locator("summary", { hasText: "Costs" }).click();
    await field("Outstanding discount").fill("1");
    await page.locator("summary", { hasText: "Dice" }).click();
    await field("Count").fill("3");
    await field("Sides").fill("6");
    await settled();
    assert.match(await figures(), /still the book's.*set "Dice: bonus" to "fit"/s);
    await field("Bonus").fill("fit");
    await settled();
    assert.doesNotMatch(await figures(), /still the book's/);
    assert.match(await page.locator("#differences").textContent(), /fitted to the dice/);
    const rules =
      "--set chart.per_failure=2 --set cost.outstanding_discount=1 " +
      "--set dice.count=3 --set dice.sides=6 --set dice.bonus=fit";
    assert.deepEqual(await targets(), json(`tutelage check s.toml ${rules}`).targets);
    await tab("Plan");
    await field("Fee").fill("1");
    await page.getByText("the teacher's fee of 1 for each session").waitFor();
  }));

test("the figures follow a change, beside the start and the pins, and it can be undone", () =>
  onBench({ "s.toml": BALANCE }, async ({ page, settled, press, field, json, targets }) => {
    const heads = () => page.locator(".targets th").allTextContents();
    for (const [key, pin] of [
      ["ArrowUp", "A"],
      ["ArrowUp", "B"],
    ]) {
      await field("Student committed").press(key);
      await press(`Pin these rules as ${pin}`);
      await page.getByRole("button", { name: `Go back to ${pin}` }).waitFor();
    }
    await field("Base difficulty").fill("6");
    await settled();
    assert.deepEqual(await heads(), ["target", "wanted", "start", "A", "B", "now"]);
    assert.deepEqual(
      await targets(),
      json("tutelage check s.toml --set chart.committed=-1 --set chart.base=6").targets,
    );
    assert.deepEqual(
      await targets(),
      json(await page.locator("#live-command code").textContent()).targets,
    );
    assert.deepEqual(await page.locator("#differences li").allTextContents(), [
      "Base difficulty: 8 → 6",
      "Student committed: -3 → -1",
    ]);
    for (const [button, base, committed] of [
      ["Undo", "8", "-1"],
      ["Redo", "6", "-1"],
      ["Reset", "8", "-3"],
      ["Go back to A", "8", "-2"],
    ]) {
      await press(button);
      await settled();
      assert.deepEqual(
        [
          await field("Base difficulty").inputValue(),
          await field("Student committed").inputValue(),
        ],
        [base, committed],
        button,
      );
    }
  }));

test("a late answer never replaces a newer one", () =>
  onBench({ "s.toml": BALANCE }, async ({ page, settled, field, json, targets }) => {
    await page.evaluate(() => {
      const usual = window.fetch;
      const waits = [900, 0, 400];
      window.fetch = async (...asked) => {
        const answer = usual(...asked);
        const wait = asked[0] === "api/change" ? waits.shift() : 0;
        await new Promise((done) => setTimeout(done, wait));
        return answer;
      };
    });
    for (const base of ["3", "12", "7"]) await field("Base difficulty").fill(base);
    await field("One distracted").fill("2");
    await settled();
    await page.waitForTimeout(1000);
    assert.equal(await field("Base difficulty").inputValue(), "7");
    assert.deepEqual(
      await targets(),
      json("tutelage check s.toml --set chart.base=7 --set chart.one_distracted=2").targets,
    );
  }));

test("an error stands at its field, and the figures are marked as stale", () =>
  onBench({ "s.toml": BALANCE }, async ({ page, settled, tab, field }) => {
    for (const [side, name, wrong, right, saying] of [
      ["Rules", "Base difficulty", "hard", "8", /not a number/],
      ["Scenario", "Training value", "16..8", "8..9, 16", /backwards/],
      ["Scenario", "Student 2: Weight", "-1", "2", /past the limit/],
    ]) {
      await tab(side);
      await field(name).fill(wrong);
      await settled();
      assert.equal(await field(name).getAttribute("aria-invalid"), "true");
      assert.match(await page.locator("#editor .fault:visible").textContent(), saying);
      assert.equal(await page.locator("#live > :not(.stale)").count(), 0);
      await field(name).fill(right);
      await settled();
      assert.equal(await page.locator("#live > .stale, .fault").count(), 0);
    }
  }));

test("forms and a workbook make a scenario that keeps its comments and runs from the command line", () =>
  onBench(
    { "s.toml": "# Ours\n[[training]]\nmodifier = 1 # hard\n" },
    async ({ page, settled, tab, press, field, json, targets, path }) => {
      await tab("Scenario");
      await field("Modifier").fill("1, 2");
      await press("Add a student");
      await field("Student 1: Label").fill(MARKUP);
      await field("Add a column").selectOption("committed");
      await field("Student 1: Committed").selectOption("true");
      await page
        .locator(".group", { hasText: "Teachers" })
        .locator("[type=file]")
        .setInputFiles("tests/workbooks/libreoffice.ods");
      await field("Sheet").fill("Teachers");
      await page.locator("#scenario .fault", { hasText: "Training" }).waitFor();
      await field('The column "Training" is').selectOption("training_value");
      await field('The column "Modifier" is').selectOption("note");
      await press("Remove the column Committed");
      await press("Add a target");
      await field("Name").last().waitFor();
      await field("Min").fill("50%");
      await field("Name").last().fill(MARKUP);
      await settled();
      await press("Save");
      await page.locator("#saved", { hasText: /^Saved/ }).waitFor();
      assert.match(
        readFileSync(path("s.toml"), "utf8"),
        /^# Ours\n\[\[training\]\]\nmodifier = \[1, 2\] # hard\n/,
      );
      assert.deepEqual(await targets(), json("tutelage check s.toml").targets);
      assert.deepEqual(
        (await targets()).map(({ name, setups }) => [name, setups]),
        [[MARKUP, 6]],
      );
      assert.equal(await page.locator("img").count(), 0);
    },
  ));

test("a target stays with its study, and a house row with its number", () =>
  onBench({ "s.toml": BALANCE }, async ({ page, settled, tab, press, field, targets }) => {
    const before = await targets();
    await page.getByText("House rows").click();
    for (const _ of ["new", "again"]) {
      await field("A new house row's name").fill("Manual");
      await press("Add a row");
      await settled();
      await field("Manual").press("ArrowUp");
    }
    assert.equal(await field("Manual").inputValue(), "2");
    await tab("Scenario");
    await press("Add lessons");
    await settled();
    await field("Name").first().fill("Ours");
    await settled();
    assert.deepEqual(
      (await targets()).map(({ value }) => value),
      before.map(({ value }) => value),
    );
    assert.equal(await field("Study").first().inputValue(), "Ours");
  }));

test("saved files are not shadowed, changes elsewhere are seen, and the book can be had", () =>
  onBench(
    { "s.toml": "rules = 'house-rules.toml'\n[[training]]", "house-rules.toml": "chart.base = 5" },
    async ({ page, settled, press, field, path, saved }) => {
      writeFileSync(path("house-rules.toml"), "chart.base = 6");
      await page.reload();
      await page.locator("#differences li", { hasText: "8 → 6" }).waitFor({ state: "attached" });
      await field("Base difficulty").fill("7");
      await page.locator("#rule-files").selectOption({ label: "The book's rules" });
      await page.getByText("As in the book").waitFor();
      await settled();
      assert.equal(
        await page.locator("#rule-files option").first().textContent(),
        "house-rules-2.toml",
      );
      assert.equal(
        await page.locator("#saved").textContent(),
        "Not saved; unsaved changes in house-rules.toml",
      );
      await page.locator("#rule-files").selectOption(JSON.stringify({ file: "house-rules.toml" }));
      await press("Save");
      await saved();
      assert.equal(readFileSync(path("house-rules.toml"), "utf8"), "chart.base = 7");
    },
  ));

test("every job gives its answer, and a simulation stops", () =>
  onBench({ "s.toml": BALANCE }, async ({ page, settled, tab, press, field, json }) => {
    await field("Base difficulty").fill("9");
    await tab("Plan");
    await page.locator("#pair select").first().selectOption({ label: "Training value 12" });
    await page.locator("#plan").getByLabel("Downtime").fill("3 weeks");
    await page.locator("#plan code", { hasText: /12.*3 weeks.*base=9/ }).waitFor();
    assert.deepEqual(
      JSON.parse(await page.locator("#advice").getAttribute("data-plan")),
      json(await page.locator("#plan code").textContent()),
    );
    await tab("Simulate");
    await field("Trials for each setup").fill("1e11");
    await press("Simulate");
    await page.locator("#run .progress", { hasText: /\d%, about .* left/ }).waitFor();
    await press("Stop");
    await page.locator("#run[data-state=idle]").waitFor();
    await field("Trials for each setup").fill("100");
    for (const [name, verb, job, saying] of [
      ["Simulate", "Simulate", "run", "Self-check passed"],
      ["Audit", "Audit the chart", "audit", "Committing"],
      ["Compare", "Compare", "compare", '"Base difficulty" goes from 8 to 9'],
    ]) {
      await tab(name);
      await press(verb);
      await page.waitForFunction(
        ([job, saying]) =>
          document
            .querySelector(`#${job} iframe`)
            ?.contentDocument?.body?.textContent.includes(saying),
        [job, saying],
      );
    }
    assert.deepEqual((await page.locator("#run .downloads a").allTextContents()).slice(0, 3), [
      "report.html",
      "results.xlsx",
      "population.csv",
    ]);
    const compared = async () =>
      json(await page.locator("#compare > div > .command code").textContent());
    await press("Save");
    await tab("Figures");
    await press("Start from here");
    await tab("Compare");
    await page.getByRole("combobox", { name: "Compare with" }).selectOption("book");
    await press("Compare");
    await page.locator("#compare[data-state=done] .outdated").waitFor({ state: "hidden" });
    assert.equal((await compared()).changes[0].key, "chart.base");
    await field("Base difficulty").fill("10");
    await settled();
    assert.ok(await page.locator("#compare .outdated").isVisible());
  }));

test("on a tablet every screen fits, and every control has a name", () =>
  onBench(
    {},
    async ({ page, settled }) => {
      await page.locator("#scenarios").selectOption(JSON.stringify({ shipped: "starter.toml" }));
      await page.getByLabel("Character 1: Label").waitFor({ state: "attached" });
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        await settled();
        assert.equal(await scrollsSideways(page), false);
        const faults = await page.evaluate(() => {
          const nameless = (element) =>
            !(
              element.labels?.length ||
              element.ariaLabel ||
              element.hidden ||
              (element.matches("button") && element.textContent)
            );
          const wide = [...document.querySelectorAll("[role=tabpanel]")].filter(
            (element) => element.scrollWidth > element.clientWidth,
          );
          return [
            ...[...document.querySelectorAll("input, select, textarea, button")].filter(nameless),
            ...wide,
          ].map((element) => element.outerHTML.slice(0, 80));
        });
        assert.deepEqual(faults, []);
      }
    },
    { width: 768, height: 1024 },
  ));

test("a routine is offered only its own game's rules to tune", () =>
  onBench(
    { "s.toml": '[[routine]]\n[[target]]\nfigure = "weeks"\nmax = 28\n' },
    async ({ page, tab, press, field }) => {
      await tab("Tune");
      const offered = await page
        .locator("#tune label:has([type=checkbox]):visible")
        .allInnerTexts();
      assert.deepEqual(
        offered.filter((label) => !label.startsWith("Infinite Horizons")),
        [],
      );
      await field("Infinite Horizons: window may change").check();
      await press("Find the smallest edit");
      await page.locator(".offer", { hasText: "Infinite Horizons: window: 1 → 2" }).waitFor();
    },
  ));
