// From a change in the workbench to the painted figures and plots. TUTELAGE names the build to time.

import { readFileSync } from "node:fs";
import test from "node:test";
import { onBench } from "../tests/browser/bench.js";

const CHANGES = 21;
/** Between two changes, so that any slow figures are well under way at the next. */
const PAUSE_MS = 500;

async function changeAndSee(base) {
  const input = document.querySelector("#controls input");
  const start = performance.now();
  input.value = base;
  input.dispatchEvent(new Event("input"));
  await new Promise((done) => {
    const observer = new MutationObserver(() => document.body.ariaBusy === "false" && done());
    observer.observe(document.body, { attributeFilter: ["aria-busy"] });
  });
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}

async function timeChanges({ page, press }) {
  for (const pin of ["A", "B", undefined]) {
    const times = [];
    for (let base = 0; base < CHANGES; base++) {
      times.push(await page.evaluate(changeAndSee, base));
      await page.waitForTimeout(PAUSE_MS);
    }
    times.sort((a, b) => a - b);
    const pins = await page.locator(".pin").count();
    const [median, slowest] = [times[CHANGES >> 1], times.at(-1)].map(Math.round);
    console.log(`${pins} pinned: median ${median} ms, slowest ${slowest} ms`);
    if (pin) await press(`Pin these rules as ${pin}`);
  }
}

const shipped = (name) => readFileSync(`scenarios/${name}`, "utf8");

test("scenarios/balance.toml", () => onBench({ "s.toml": shipped("balance.toml") }, timeChanges));

test("the same with the party of four, and a target on it", () => {
  const studies = shipped("balance.toml").replaceAll(
    "[[target]]",
    '[[target]]\nstudy = "population"',
  );
  const campaign = shipped("campaign.toml").split("[[campaign]]")[1].replaceAll("cast/", "");
  const target =
    'study = "storm-knights"\nfigure = "total_cost"\nwhere.strategy = "best-habit"\nmax = 70';
  const files = { "s.toml": `${studies}\n[[campaign]]${campaign}\n[[target]]\n${target}\n` };
  for (const name of ["party.csv", "skills.csv", "teachers.csv"])
    files[name] = shipped(`cast/${name}`);
  return onBench(files, timeChanges);
});
