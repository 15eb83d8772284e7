// The planner page in a browser: its advice against `tutelage plan`, its form and its links.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import test from "node:test";
import { CHROMIUM_ONLY, PHONE, scrollsSideways, tutelage, visit } from "./desk.js";

const ruleFiles = (...names) =>
  names.flatMap((name) => ["--rules", resolve(`scenarios/rules/${name}.toml`)]);
const settings = (...rules) => rules.flatMap((rule) => ["--set", rule]);

/** The flags of each rule set. A page of the same name is made for each. */
const RULES = {
  default: [],
  changed: [
    ...ruleFiles("eternity", "seconds", "good-manual"),
    ...settings("chart.committed=-1", "cost.foreign_factor=2"),
    ...settings("time.minimum_days=9", "dice.specialization=2"),
  ],
  levers: settings("dice.count=2", "dice.sides=10", "cost.failed_commitment=2", "dice.mishap=[2]"),
  rewarding: [
    ...settings("dice.count=3", "dice.sides=6", "dice.bonus=fit", "chart.per_failure=2"),
    ...settings("cost.outstanding_discount=3", "cost.outstanding_margin=4", "cost.normal.taught=0"),
  ],
  upside_down: settings("chart.committed=2", "chart.per_time_value=1", "cost.penalty.taught=6"),
};
for (const [name, flags] of Object.entries(RULES)) tutelage("planner", `${name}.html`, ...flags);

const TICK_BOXES = [
  "specialized",
  "teacher_distracted",
  "student_distracted",
  "teacher_foreign",
  "student_foreign",
  "teacher_spends",
  "whole_weeks",
];

/** Varied setups, the same on every run. The downtime is in days. */
function* setups(count, hasHouseRow) {
  let state = 1;
  const pick = (...choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
  const tickBoxes = hasHouseRow ? [...TICK_BOXES, "house.good_manual"] : TICK_BOXES;
  for (let index = 0; index < count; index++) {
    const setup = {
      training_value: pick(0, 6, 8, 9, 10, 11, 12, 14, 17, 50),
      teacher_adds: pick(1, 2, 5),
      teacher_type: pick("rated", "rated-unskilled", "ord", "ord-unskilled"),
      unskilled_use: pick("normal", "penalty", "barred"),
      modifier: pick(0, 0, 0, -2, 3, -30, 30),
      possibilities: pick("", "", "", 1, 4, 5, 9, 10),
      fee: pick("", "", 0, 1, 2, 3, 5),
      downtime: pick(3, 7, 10, 17, 18, 30, 56, 100, 365, 36500),
    };
    for (const box of tickBoxes) {
      if (pick(true, false, false)) setup[box] = true;
    }
    yield setup;
  }
}

/** The flags of `tutelage plan` that say the same as one control. */
function asFlags([key, value]) {
  if (value === "") return [];
  if (key.startsWith("house.")) return [`--house=${key}`];
  if (key === "downtime") return [`--downtime=${value}d`];
  const flag = `--${key.replaceAll("_", "-")}`;
  return value === true ? [flag] : [`${flag}=${value}`];
}

/** What the page's `data-plan` must hold, by the command's JSON. */
function expectedFacts({ status, best, worth_training }) {
  if (!best) return { status };
  if (!worth_training) {
    return { status, days: 0, committed: false, cost: Math.round(best.eventual_cost) };
  }
  const [session] = best.sessions;
  const cost = best.eventual_cost;
  return { status, days: session.length_days, committed: session.committed, cost };
}

const ladderColumn = (page, number) =>
  page.locator(`#ladder:visible td:nth-child(${number})`).allTextContents();
const ladderDays = (page) => ladderColumn(page, 1);
const ladderDifficulties = (page) => ladderColumn(page, 3);

for (const [name, flags] of Object.entries(RULES)) {
  test(`the advice and the ladder equal the command's, under ${name} rules`, () =>
    visit(`${name}.html`, async (page, address) => {
      const kindsOfAdvice = new Set();
      for (const setup of setups(60, name === "changed")) {
        const setupFlags = Object.entries(setup).flatMap(asFlags);
        const plan = JSON.parse(tutelage("plan", "--json", ...flags, ...setupFlags));
        await page.goto(`${address}#${new URLSearchParams({ ...setup, unit: 1 })}`);
        await page.reload();

        const shown = JSON.parse(await page.locator("#advice").getAttribute("data-plan"));
        assert.deepEqual(shown, expectedFacts(plan), JSON.stringify(setup));
        if (plan.worth_training) {
          const [, cost] = plan.advice.match(/expected cost is (\S+)/);
          assert.ok((await page.locator("#detail").textContent()).includes(` is ${cost} `), cost);
        }
        const committedFirst = plan.options.toSorted((a, b) => b.committed - a.committed);
        const difficulties = committedFirst.map((option) => `${option.difficulty}`);
        assert.deepEqual(await ladderDifficulties(page), difficulties);
        kindsOfAdvice.add(`${shown.status} ${shown.days > 0} ${shown.committed}`);
      }
      assert.ok(kindsOfAdvice.size >= 3);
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
      await page.waitForURL(/barred/);
      const link = page.url();
      for (const step of ["as typed", "from the link"]) {
        assert.equal(
          await page.locator("#headline").textContent(),
          "Train 43 days and commit.",
          step,
        );
        assert.match(
          await page.locator("#detail").textContent(),
          / 60%\. .* 7\.0 .* 10 self-taught/,
        );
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

/** The advice, and the sentences on the roll. */
async function said(page) {
  const advice = await page.locator("#advice").innerText();
  const roll = await page.locator("#need").textContent();
  return `${advice} ${roll}`;
}

test("numbers are read as the command reads them", () =>
  visit("default.html", async (page) => {
    await page.locator("[name=unit]").selectOption("30");
    await page.locator("[name=downtime]").fill("1,5");
    assert.equal((await ladderDays(page)).at(-1), "43");
    for (const [name, text] of [
      ["downtime", "1,500"],
      ["training_value", "20.00000001"],
      ["training_value", "1,5"],
    ]) {
      await page.locator(`[name=${name}]`).fill(text);
      assert.equal(await page.locator("#headline").textContent(), "Check the form.");
      await page.locator(`[name=${name}]`).fill("8");
    }
  }));

test("no advice takes more time than was given", () =>
  visit("default.html", async (page) => {
    await page.locator("[name=unit]").selectOption("1");
    await page.locator("[name=downtime]").fill("10.5");
    assert.equal(await page.locator("#whole-days").textContent(), "That is 10 whole days.");
    assert.equal((await ladderDays(page)).at(-1), "8");
    const { options } = JSON.parse(tutelage("plan", "--json", "--downtime=10.5d"));
    assert.equal(options.length, (await ladderDays(page)).length);

    await page.locator("[name=downtime]").fill("11");
    assert.equal(await page.locator("#whole-days").textContent(), "");
    assert.equal((await ladderDays(page)).at(-1), "11");
  }));

test("what is shared comes back, and a damaged link says what is wrong with it", async () => {
  let shared;
  await visit("changed.html", async (page) => {
    assert.match(await page.locator("header").innerText(), /house rules[\s\S]*Good manual: -2/);
    await page.getByLabel("Good manual (-2)").check();
    await page.getByRole("button", { name: "Share" }).click();
    shared = await page.locator("#shared").inputValue();
    const advice = await said(page);
    await page.getByLabel("Good manual (-2)").uncheck();
    await page.locator("#shared").fill(`Look: ${shared} `);
    assert.equal(await said(page), advice);
    for (const [text, saying] of [
      ["x", /not what Share gives/],
      [`${shared}x`, /"7x" is no value/],
      [shared.replace("value=10", "value=1o"), /Training value must be/],
      [shared.replace("modifier", "modif ier!"), /is no choice here/],
      [shared.split("rated")[0], /"" is no value of "Type".*cut short/],
      [shared.split("&unit")[0], /cut short/],
    ]) {
      await page.locator("#shared").fill(text);
      assert.match(await page.locator("#sharing").textContent(), saying);
      assert.equal(await said(page), advice);
    }
  });
  await visit("default.html", async (page) => {
    await page.locator("#shared").fill(shared);
    assert.match(await said(page), /other rules.*no house row "good manual"/);
  });
});

/** Shares the form with this Training value, and returns what the box then holds. */
async function shareWithValue(page, value) {
  await page.locator("[name=training_value]").fill(value);
  await page.getByRole("button", { name: "Share" }).click();
  return page.locator("#shared").inputValue();
}

const trainingValue = (page) => page.locator("[name=training_value]").inputValue();

test("a link is found in a sentence, in the box or in the address", () =>
  visit("default.html", async (page, address) => {
    const link = await shareWithValue(page, "13");
    const broken = link.replace("teacher_type", "teacher_ type");
    for (const text of [`${link}.`, `(${link})!`, `“${link}”`, `#2 is ${link}, I think`, broken]) {
      await page.locator("[name=training_value]").fill("9");
      await page.locator("#shared").fill(text);
      assert.equal(await trainingValue(page), "13", text);
    }
    await page.goto("about:blank");
    await page.goto(`${link.replace("tutelage", address)}).`);
    assert.match(await page.locator("#headline").textContent(), /^Train /);
    await page.goto(link.replace("tutelage", address).split("&unit")[0]);
    await page.getByText("cut short").waitFor();
  }));

test("what was pasted outlasts a reload and Back, and the box follows the form", () =>
  visit("default.html", async (page, address) => {
    const link = await shareWithValue(page, "13");
    await page.locator("[name=training_value]").fill("14");
    assert.equal(await page.locator("#shared").inputValue(), link.replace("=13", "=14"));
    assert.equal(await page.locator("#sharing").textContent(), "");

    await page.goto("about:blank");
    await page.goto(address);
    await page.locator("#shared").fill(link);
    await page.reload();
    assert.equal(await trainingValue(page), "13");
    await page.goto("about:blank");
    await page.goBack();
    assert.equal(await trainingValue(page), "13");
  }));

test("it names no key of a rules file", () =>
  visit("changed.html", async (page) => {
    await page.getByText("Rules and assumptions").click();
    const text = await page.locator("body").innerText();
    assert.match(text, /Days in the shortest session: 9 \(normally 7\)/);
    assert.doesNotMatch(text, /[a-z][._][a-z]/);
  }));

test("a link that a released page made under house rules still opens", () =>
  visit("levers.html", async (page) => {
    const link =
      "tutelage#rules=29ece37e&training_value=11&teacher_adds=1&teacher_type=rated" +
      "&teacher_distracted=true&possibilities=&unskilled_use=barred&modifier=0&downtime=8&unit=7";
    await page.locator("#shared").fill(link);
    assert.match(await page.locator("#headline").textContent(), /^Train 43 days/);
    await page.getByRole("button", { name: "Share" }).click();
    assert.equal(await page.locator("#shared").inputValue(), link);
  }));

test("it gives the reasons that the commands give", () =>
  visit("changed.html", async (page) => {
    for (const [name, value, saying] of [
      ["modifier", "6", /A first die of 1 fails/],
      ["specialized", true, /Training 12 with the specialization/],
      [
        "teacher_spends",
        true,
        /The teacher pays 0\.\d+ possibilities on average[\s\S]*counts the teacher's possibility/,
      ],
      [
        "possibilities",
        "4",
        /cannot commit: they have 4 in hand, and need the self-taught price of 5/,
      ],
      ["downtime", "1", /at least 9 days, and the downtime is 7 days/],
    ]) {
      const input = page.locator(`[name=${name}]`);
      if (value === true) {
        await input.check();
      } else {
        await input.fill(value);
      }
      assert.match(await said(page), saying);
    }
  }));

test("a fee is counted, explained and shared", () =>
  visit("rewarding.html", async (page) => {
    await page.locator("[name=unskilled_use]").selectOption("barred");
    await page.getByLabel("Fee for a session").fill("2");
    assert.match(await said(page), /fee of 2 for each session.*outstanding, and costs 2/);
    assert.match(await said(page), /An outstanding success needs \d+ or more/);
    await page.getByRole("button", { name: "Share" }).click();
    assert.match(await page.locator("#shared").inputValue(), /&fee=2&/);
    for (const [name, value, saying] of [
      ["possibilities", "11", /they have 11 in hand, and need 2 for fees on top of/],
      ["fee", "7", /^Buy the skill.*fee is 7\. Together they are more than the student has/s],
      ["possibilities", "6", /^The student cannot afford it/],
      ["possibilities", "", /^Buy the skill.*saves more than the teacher's fee of 7/s],
      ["fee", "", /^Train /],
    ]) {
      await page.locator(`[name=${name}]`).fill(value);
      assert.match(await said(page), saying);
    }
  }));

test("the advice stays in view on a low screen, and a held key seldom changes the address", () =>
  visit(
    "default.html",
    async (page) => {
      await page.evaluate(() => {
        window.changes = 0;
        history.replaceState = () => window.changes++;
      });
      await page.locator("[name=downtime]").focus();
      for (let press = 0; press < 40; press++) await page.keyboard.down("ArrowUp");
      assert.ok((await page.evaluate(() => window.changes)) < 10);
      assert.ok((await page.locator("#advice").boundingBox()).y >= 0);
      assert.ok((await page.locator("[name=downtime]").boundingBox()).height >= 44);
    },
    { viewport: { width: 1366, height: 650 } },
  ));

test("the narrowest phone keeps the controls clear, and shows the whole ladder", async () => {
  const wordiest =
    "#training_value=0&teacher_adds=1&teacher_type=rated&teacher_spends=true&fee=1" +
    "&possibilities=&unskilled_use=barred&modifier=3&downtime=100&unit=365";
  const check = async (page, address) => {
    await page.goto(address + wordiest);
    await page.getByText("We had to assume which lengths make training easier and").waitFor();
    const region = page.getByRole("region", { name: "Lengths worth considering" });
    const isWhole = (box) =>
      box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight;
    assert.ok(await region.evaluate(isWhole));
    assert.equal(await scrollsSideways(page), false);

    const unit = page.locator("[name=unit]");
    await unit.evaluate((list) => scrollBy(0, list.getBoundingClientRect().top - innerHeight / 5));
    const isOnTop = (list) => {
      const { x, y, width } = list.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + 2) === list;
    };
    assert.ok(await unit.evaluate(isOnTop));
    assert.equal((await page.locator("#headline").boundingBox()).y, 0);
    assert.doesNotMatch(await said(page), /[a-z][._][a-z]/);
  };
  await visit("default.html", check, { viewport: { width: 320, height: 568 } });
  await visit("default.html", check, { viewport: { width: 800, height: 320 } });
});

test("with no script there is a table of the command's advice", CHROMIUM_ONLY, () =>
  visit(
    "default.html",
    async (page) => {
      const { best } = JSON.parse(
        tutelage("plan", "--json", "--training-value=9", "--unskilled-use=barred", "--downtime=4w"),
      );
      const barredSkill = page.locator("#preview table").last();
      const valueNine = barredSkill.locator("tbody tr").nth(9);
      const fourWeeks = valueNine.locator("td").nth(1);
      const advice = `^${best.sessions[0].length_days} days and commit\\s${best.success_rate * 100}%`;
      assert.match(await fourWeeks.innerText(), new RegExp(advice));
      assert.equal(await page.locator("#pair").isVisible(), false);
    },
    { ...PHONE, javaScriptEnabled: false },
  ),
);
