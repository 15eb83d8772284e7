// The sheet in a browser: it fits a phone, and prints on two pages even under the largest rules.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { CHROMIUM_ONLY, folder, PHONE, scrollsSideways, tutelage, visit } from "./desk.js";

const houseRows = (count) =>
  Array.from({ length: count }, (_, row) => `house.a_row_of_our_own_${row} = 1`);
const timeSteps = Array.from({ length: 100 }, (_, step) => `[${7 * (step + 1)}, ${29 + step}]`);
writeFileSync(
  join(folder, "some.toml"),
  `cost.failed_commitment = 2\n[chart]\n${houseRows(8).join("\n")}`,
);
writeFileSync(
  join(folder, "most.toml"),
  `time.values = [${timeSteps}]\n[chart]\n${houseRows(64).join("\n")}`,
);

for (const rules of ["default", resolve("scenarios/rules/2d10.toml"), "some.toml", "most.toml"]) {
  test(`each game prints on one page, under ${rules}`, CHROMIUM_ONLY, async () => {
    tutelage("sheet", "sheet.html", "--rules", rules);
    await visit(
      "sheet.html",
      async (page) => {
        assert.equal(await scrollsSideways(page), false);
        for (const format of ["A4", "Letter"]) {
          const pdf = (await page.pdf({ format })).toString("latin1");
          assert.equal(pdf.match(/\/Type \/Page\b/g).length, 2, format);
        }
      },
      PHONE,
    );
  });
}
