import assert from "node:assert/strict";
import { resolve } from "node:path";
import test from "node:test";
import { PHONE, scrollsSideways, tutelage, visit } from "./desk.js";

const RULES = {
  default: [],
  changed: [
    ...["eternity", "seconds", "good-manual"].flatMap((name) => [
      "--rules",
      resolve(`scenarios/rules/${name}.toml`),
    ]),
    ...[
      "chart.committed=-1",
      "cost.foreign_factor=2",
      "time.minimum_days=9",
      "dice.specialization=2",
    ].flatMap((rule) => ["--set", rule]),
  ],
  levers: ["dice.count=2", "dice.sides=10", "cost.failed_commitment=2", "dice.mishap=[2]"].flatMap(
    (rule) => ["--set", rule],
  ),
  upside_down: ["chart.committed=2", "chart.per_time_value=1", "cost.penalty.taught=6"].flatMap(
    (rule) => ["--set", rule],
  ),
};
for (const [name, flags] of Object.entries(RULES)) tutelage("planner", `${name}.html`, ...flags);

/** The same varied setups every time. */
function* setups(count, hasHouseRow) {
  let state = 1;
  const pick = (...choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
  for (let index = 0; index < count; index++) {
    const flags = [
      "specialized",
      "teacher_distracted",
      "student_distracted",
      "teacher_foreign",
      "student_foreign",
      "teacher_spends",
      "whole_weeks",
    ];
    yield {
      training_value: pick(0, 6, 8, 9, 10, 11, 12, 14, 17, 50),
      teacher_adds: pick(1, 2, 5),
      teacher_type: pick("rated", "rated-unskilled", "ord", "ord-unskilled"),
      unskilled_use: pick("normal", "penalty", "barred"),
      modifier: pick(0, 0, 0, -2, 3, -30, 30),
      possibilities: pick("", "", "", 1, 4, 5, 9, 10),
      downtime: pick(3, 7, 10, 17, 18, 30, 56, 100, 365, 36500),
      ...Object.fromEntries(
        [...flags, ...(hasHouseRow ? ["house.good_manual"] : [])]
          .filter(() => pick(true, false, false))
          .map((flag) => [flag, true]),
      ),
    };
  }
}

function asFlag([key, value]) {
  if (key.startsWith("house.")) return [`--house=${key}`];
  const flag = `--${key.replaceAll("_", "-")}`;
  return value === ""
    ? []
    : [value === true ? flag : `${flag}=${value}${key === "downtime" ? "d" : ""}`];
}

const column = (page, number) =>
  page.locator(`#ladder:visible td:nth-child(${number})`).allTextContents();

for (const [name, flags] of Object.entries(RULES)) {
  test(`the advice and the ladder equal the command's, under ${name} rules`, () =>
    visit(`${name}.html`, async (page, address) => {
      const kinds = new Set();
      for (const setup of setups(60, name === "changed")) {
        const { status, best, options, worth_training } = JSON.parse(
          tutelage("plan", "--json", ...flags, ...Object.entries(setup).flatMap(asFlag)),
        );
        await page.goto(`${address}#${new URLSearchParams({ ...setup, unit: 1 })}`);
        await page.reload();
        const shown = JSON.parse(await page.locator("#advice").getAttribute("data-plan"));
        const { length_days: days = 0, committed = false } = worth_training ? best.sessions[0] : {};
        const cost = worth_training ? best.eventual_cost : Math.round(best?.eventual_cost);
        assert.deepEqual(
          shown,
          best ? { status, days, committed, cost } : { status },
          JSON.stringify(setup),
        );
        const ladder = options.toSorted((a, b) => b.committed - a.committed);
        assert.deepEqual(
          await column(page, 3),
          ladder.map((option) => `${option.difficulty}`),
        );
        kinds.add(`${status} ${days > 0} ${committed}`);
      }
      assert.ok(kinds.size >= 3);
    }));
}

test("the controls work by keyboard, and a link brings them back", () =>
  visit(
    "default.html",
    async (page) => {
      await page.keyboard.press("Tab");
      await page.keyboard.press("ArrowUp");
      await page.keyboard.press("Tab");
      await page.keyboard.press("ArrowDown");
      await page.locator("[name=teacher_distracted]").press("Space");
      await page.locator("[name=unskilled_use]").press("End");
      const link = page.url();
      for (const step of ["as typed", "from the link"]) {
        assert.equal(
          await page.locator("#headline").textContent(),
          "Train 43 days and commit.",
          step,
        );
        assert.match(await page.locator("#detail").textContent(), /^60% .* 7\.0 .* 10 self-taught/);
        assert.deepEqual(await page.locator("#difficulty .n").allTextContents(), [
          "8",
          "+2",
          "+4",
          "+4",
          "-3",
          "-5",
          "10",
        ]);
        assert.equal(await page.locator("#plot circle").count(), 1);
        assert.equal(await scrollsSideways(page), false);
        await page.goto("about:blank");
        await page.goto(link);
      }
    },
    PHONE,
  ));

test("a value out of range gets a message and no advice", () =>
  visit("default.html", async (page) => {
    await page.locator("[name=training_value]").fill("51");
    assert.match(await page.locator("#detail").textContent(), /Training value .* 0 to 50/);
    assert.equal(await page.locator("#working").isVisible(), false);
  }));
