import assert from "node:assert/strict";
import { appendFileSync, existsSync } from "node:fs";
import test from "node:test";
import { onBench } from "./bench.js";
import { PHONE, scrollsSideways } from "./desk.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const PAIR = `# Our party.
[[campaign]]
adventures = 3
award = "1d2"
downtime = "1d2 weeks"
wait_cost = 3
skills = [{ label = "medicine" }]
party = [
  { label = "Ada", possibilities = 5, wants = ["medicine"] },
  { label = "${MARKUP}", possibilities = 2, wants = ["medicine"] },
]
teachers = [{ label = "surgeon", available = "50%" }]
`;
const LOGGED = `${PAIR}log = "log.csv"\n`;

/** The bench with its Downtime tab open. Each of its own steps waits until the tab is up to date. */
function atTable(files, use, viewport) {
  const withTab = async (bench) => {
    const { page } = bench;
    const idle = async () => {
      await bench.settled();
      await page.waitForSelector("#downtime[aria-busy=false]");
    };
    const table = {
      ...bench,
      idle,
      async press(name) {
        await bench.press(name);
        await idle();
      },
      async type(label, text) {
        await bench.field(label).fill(text);
        await idle();
      },
      text: (id) => page.locator(id).innerText(),
    };
    if (viewport) await bench.press("Go to Downtime");
    else await bench.tab("Downtime");
    await idle();
    await use(table);
  };
  return onBench(files, withTab, viewport);
}

test("three downtimes in a row on a phone, from a campaign with no log to a finished one", () =>
  atTable(
    { "s.toml": PAIR },
    async ({ page, press, type, field, idle, text, read, json }) => {
      assert.match(await text("#downtime-controls"), /how long this downtime is/);
      await type("Length of this downtime", "2 weeks");
      assert.match(await page.locator("#downtime-picture svg").textContent(), /surgeon/);
      await press("Succeeded");
      assert.ok(await field("Length of this downtime").isDisabled());
      await press("Undo this result");
      await press("Failed");
      await press("Failed");
      const command = await page.locator("#downtime code").textContent();
      assert.deepEqual(
        json(command).steps.flatMap(({ result }) => result ?? []),
        ["failure", "failure"],
      );
      assert.equal(await scrollsSideways(page), false);
      await press("Record");
      assert.match(await text("#downtime-news"), /before adventure 1 in s-log\.csv/);
      assert.equal(read("s.toml"), `${PAIR}log = "s-log.csv"\n`);
      assert.match(await text("#downtime-party"), /Ada\s+0\s+medicine/);

      await type("Length of this downtime", "1w");
      await field("surgeon").uncheck();
      await type("Award for Ada", "2");
      assert.match(await text("#downtime-controls"), /has set aside, even if it is 0/);
      await type(`Award for ${MARKUP}`, "0");
      await press("Record");

      assert.ok(await field("surgeon").isChecked());
      await type("Length of this downtime", "1w");
      await type("Award for Ada", "1");
      await type(`Award for ${MARKUP}`, "1");
      await press("Roll it");
      const rolled = await text("#downtime-controls");
      assert.match(rolled, /The teacher rolls \d+/);
      await page.reload();
      await idle();
      assert.equal(await text("#downtime-controls"), rolled);
      await press("Record");
      assert.match(await text("#downtime-controls"), /is finished/);
      assert.equal(json("tutelage downtime s.toml").status, "finished");
      assert.equal(await scrollsSideways(page), false);
    },
    PHONE.viewport,
  ));

test("a double click enters one result, and records one downtime", () =>
  atTable(
    { "s.toml": LOGGED.replace('"1d2"', "0") },
    async ({ pressTwice, type, idle, text, read }) => {
      await type("Length of this downtime", "2w");
      for (const [name, after] of [
        ["Succeeded", /Next to roll: step 2/],
        ["Succeeded", /Nothing is left to roll/],
        ["Record", /how long/],
      ]) {
        await pressTwice(name);
        await idle();
        assert.match(await text("#downtime-controls"), after);
      }
      assert.equal(read("log.csv").trim().split("\n").length, 3);
    },
  ));

test("the click that brings the window back enters its result", () =>
  atTable({ "s.toml": LOGGED }, async ({ page, type, idle, text }) => {
    await type("Length of this downtime", "2w");
    await page.evaluate(() =>
      addEventListener("mousedown", () => dispatchEvent(new Event("focus"))),
    );
    await page.getByRole("button", { name: "Failed" }).click({ delay: 100 });
    await idle();
    assert.match(await text("#downtime-controls"), /Next to roll: step 2/);
  }));

test("results are never applied to a campaign that has changed", () =>
  atTable({ "s.toml": LOGGED }, async ({ page, press, type, text, path, read }) => {
    await type("Length of this downtime", "2w");
    await press("Failed");
    await type("Base difficulty", "3");
    assert.match(await text("#downtime-controls"), /changed after these results.*failed/s);
    await press("Undo");
    await press("Succeeded");

    const elsewhere = "adventure,character\n1,Ada\n";
    assert.ok(!existsSync(path("log.csv")));
    appendFileSync(path("log.csv"), elsewhere);
    await press("Record");
    assert.match(await page.locator("#alert").innerText(), /has changed/);
    assert.equal(read("log.csv"), elsewhere);
    await press("Start again");
    assert.match(await text("#downtime-form"), /Before adventure 2/);
  }));

test("the log is mended and added to as a table, and keeps every other byte", () => {
  const log = 'Name;Adventure;Skill;Paid;Notes\r\n# mine\r\nAdda;1;;; "so; it goes"\r\nAda;2\r\n';
  return atTable({ "s.toml": LOGGED, "log.csv": log }, async (table) => {
    const { page, press, field, idle, text, path, read } = table;
    const save = async () => {
      await Promise.all([page.waitForResponse(/save-log/), press("Save the log")]);
      await page.waitForSelector("#log-fault .fault, #alert p, #log-draft[hidden]", {
        state: "attached",
      });
      await idle();
    };
    assert.match(await text("#fault"), /unknown character "Adda"/);
    const marked = () => page.locator("#log-rows [aria-invalid]").getAttribute("aria-label");
    assert.equal(await marked(), "character in row 1");
    await field("character in row 1").fill("Ada");
    await press("Remove row 2");
    await press("Add a row");
    await field("character in row 3").fill("Ada");
    await field("skill in row 3").fill("medicine");
    await field("paid in row 3").fill("6");
    await save();
    assert.match(await text("#log-fault"), /1 possibility short/);
    assert.equal(await marked(), "paid in row 3");
    assert.equal(read("log.csv"), log);
    await field("paid in row 3").fill("4");
    await press("Save the log");
    await page.locator("#downtime-party td", { hasText: "Ada" }).waitFor();
    const mended = log.replace("Adda", "Ada").replace("Ada;2", "Ada;2;medicine;4;");
    assert.equal(read("log.csv"), mended);
    assert.match(await text("#downtime-party"), /Ada\s+1\s+medicine/);
    await page.locator("#fault").waitFor({ state: "hidden" });

    await field("paid in row 2").fill("3");
    appendFileSync(path("log.csv"), "Ada;3\r\n");
    await save();
    assert.match(await text("#alert"), /has changed/);
    assert.equal(read("log.csv"), `${mended}Ada;3\r\n`);
  });
});

test("a change to the log is unsaved work, which the page's Save saves", () =>
  atTable(
    { "s.toml": LOGGED, "log.csv": "adventure,character,award\n1,Ada,1\n" },
    async ({ page, tab, type, press, text, saved, settled, read }) => {
      await type("award in row 1", "2");
      assert.equal(await text("#saved"), "Not saved");
      assert.ok(await page.locator("#log-unsaved").isVisible());
      await tab("Audit");
      await page.reload();
      await settled();
      await press("Save");
      await saved();
      assert.equal(read("log.csv"), "adventure,character,award\n1,Ada,2\n");
    },
  ));

test("the cell at fault is marked below a line that has only a note", () => {
  const log = "adventure,character,notes\n,,a quiet week\n1,Adda,\n1,Ada,\n";
  return atTable({ "s.toml": LOGGED, "log.csv": log }, async ({ page }) => {
    assert.equal(await page.locator("#log-rows [aria-invalid]").inputValue(), "Adda");
  });
});
