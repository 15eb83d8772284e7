// An evening's work in the workbench: tabs, restarts, and files that change outside.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import test from "node:test";
import { onBench } from "./bench.js";

const SCENARIO = "title = 'Ours' # mine\r\n[[training]]\r\n";

async function holds(field, value) {
  for (let tries = 0; tries < 200 && (await field.inputValue()) !== value; tries++) {
    await field.page().waitForTimeout(50);
  }
  assert.equal(await field.inputValue(), value);
}

test("tabs share one draft, which outlives them and the workbench", () =>
  onBench({ "s.toml": SCENARIO }, async (bench) => {
    await bench.type("Base difficulty", "11");
    await bench.settled();
    const second = await bench.openTab();
    await holds(second.field("Base difficulty"), "11");
    await second.type("One distracted", "1");
    await second.settled();
    await second.page.close();
    await holds(bench.field("One distracted"), "1");

    // This keystroke gets no further than the browser.
    await bench.page.evaluate(() => {
      const usual = window.fetch;
      window.fetch = (address, request) =>
        address === "api/change" ? new Promise(() => {}) : usual(address, request);
    });
    await bench.type("Student committed", "-5");
    await bench.kill();
    await bench.page.locator("#alert", { hasText: "The workbench has stopped" }).waitFor();
    await bench.page.close();

    const again = await bench.startAgain();
    await again.page.reload();
    await again.settled();
    await again.press("Save");
    await again.saved();
    assert.match(
      bench.read("house-rules.toml"),
      /chart.base = 11\nchart.one_distracted = 1\nchart.committed = -5\n$/,
    );
    assert.equal(bench.read("s.toml"), SCENARIO);
  }));

test("a file that changes outside is shown beside ours, and is replaced only on request", () =>
  onBench(
    { "s.toml": SCENARIO },
    async ({ page, tab, type, press, saved, settled, path, read }) => {
      await tab("Scenario");
      await type("Title", "Better");
      await settled();
      writeFileSync(path("s.toml"), "# theirs");
      await page
        .locator("#file-news", { hasText: /has changed in the folder.*Better.*theirs/s })
        .waitFor();
      await press("Save");
      await press("Leave it");
      assert.equal(read("s.toml"), "# theirs");
      await press("Save");
      await press("Replace it");
      await saved();
      const ours = SCENARIO.replace("'Ours'", '"Better"');
      assert.equal(read("s.toml"), ours);

      rmSync(path("s.toml"));
      await page.locator("#saved", { hasText: "Not saved" }).waitFor();
      await press("Put it back");
      await saved();
      assert.equal(read("s.toml"), ours);

      await tab("Take away");
      await press("Save the scenario under another name");
      await page.keyboard.type("copy\n");
      await page.locator("#take", { hasText: "Saved as copy.toml." }).waitFor();
      assert.equal(read("copy.toml"), ours);
    },
  ));
