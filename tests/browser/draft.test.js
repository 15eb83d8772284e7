// An evening's work in the workbench: tabs, restarts, and files that change outside.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import test from "node:test";
import { onBench } from "./bench.js";

const SCENARIO = "title = 'Ours' # mine\r\n[[training]]\r\n";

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
