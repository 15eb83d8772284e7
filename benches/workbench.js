// From a change in the workbench to the painted figures and plots. TUTELAGE names the build to time.

import { readFileSync } from "node:fs";
import test from "node:test";
import { onBench } from "../tests/browser/bench.js";

async function changeAndSee(base) {
  const input = document.querySelector("#controls input");
  const start = performance.now();
  const settled = new Promise((done) => addEventListener("settled", done, { once: true }));
  input.value = base;
  input.dispatchEvent(new Event("input"));
  await settled;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}

test("scenarios/balance.toml", () =>
  onBench({ "s.toml": readFileSync("scenarios/balance.toml") }, async ({ page, press }) => {
    for (const pin of ["A", "B", undefined]) {
      const times = [];
      for (let base = 0; base < 21; base++) times.push(await page.evaluate(changeAndSee, base));
      times.sort((a, b) => a - b);
      const pins = await page.locator(".pin").count();
      console.log(
        `${pins} pinned: median ${times[10].toFixed(0)} ms, slowest ${times[20].toFixed(0)} ms`,
      );
      if (pin) await press(`Pin these rules as ${pin}`);
    }
  }));
