// Starts the real workbench in a folder of its own, and opens its page.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { browser, folder, program } from "./desk.js";

/** Hands the page to `use`, and fails on any script error or request elsewhere. */
export async function onBench(files, use, viewport = { width: 1366, height: 800 }) {
  const cwd = mkdtempSync(join(folder, "bench-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const server = spawn(
    program,
    ["workbench", "--no-open", ...("s.toml" in files ? ["s.toml"] : [])],
    { cwd },
  );
  const address = new URL(`${await once(server.stdout, "data")}`.split("\n")[0]);
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on(
    "request",
    (request) =>
      /^(data|blob):/.test(request.url()) ||
      request.url().startsWith(address.origin) ||
      faults.push(request.url()),
  );
  const bench = {
    page,
    server,
    path: (name) => join(cwd, name),
    settled: () => page.waitForSelector("body[aria-busy=false]"),
    tab: (name) => page.getByRole("tab", { name }).click(),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    field: (name) => page.getByLabel(name, { exact: true }).filter({ visible: true }),
    /** A command's JSON, as its words would be typed in the folder. */
    json: (line) =>
      JSON.parse(
        spawnSync("sh", ["-c", `${line.replace("tutelage", `'${program}'`)} --json`], { cwd })
          .stdout,
      ),
    targets: async () => JSON.parse(await page.locator("#live").getAttribute("data-targets")),
  };
  try {
    await page.goto(address.href);
    await bench.settled();
    await use(bench);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
    server.kill();
  }
}
