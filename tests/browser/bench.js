// Starts the real workbench in a folder of its own, and opens its page.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { browser, folder, program } from "./desk.js";

/** Between two keys, as a quick typist has it. */
const KEY_MS = 25;
/** Between the halves of a double click. */
const DOUBLE_CLICK_MS = 150;

async function startServer(cwd, words) {
  const server = spawn(program, ["workbench", "--no-open", ...words], { cwd });
  const address = new URL(`${await once(server.stdout, "data")}`.split("\n")[0]);
  return { server, address };
}

/** What a test can do in one page. */
function controlsOf(page) {
  const field = (name) => page.getByLabel(name, { exact: true }).filter({ visible: true });
  return {
    page,
    field,
    settled: () => page.waitForSelector("body[aria-busy=false]"),
    tab: (name) => page.getByRole("tab", { name }).click(),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    /** Playwright's own double click reaches Firefox as two single ones, so the second half is sent by hand. */
    async pressTwice(name) {
      const button = page.getByRole("button", { name, exact: true });
      await button.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await button.boundingBox();
      await button.click();
      await page.waitForTimeout(DOUBLE_CLICK_MS);
      await page.evaluate(
        (point) => {
          const click = new MouseEvent("click", { bubbles: true, detail: 2 });
          document.elementFromPoint(...point).dispatchEvent(click);
        },
        [x + width / 2, y + height / 2],
      );
    },
    /** Over what the field holds, a key at a time. */
    async type(name, text) {
      await field(name).click();
      await page.keyboard.press("Control+a");
      await page.keyboard.type(text, { delay: KEY_MS });
    },
    saved: () => page.locator("#saved", { hasText: /^Saved/ }).waitFor(),
    targets: async () => JSON.parse(await page.locator("#live").getAttribute("data-targets")),
  };
}

/** Hands the page to `use`, and fails on any script error or request elsewhere. */
export async function onBench(files, use, viewport = { width: 1366, height: 800 }) {
  const cwd = mkdtempSync(join(folder, "bench-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  let running = await startServer(cwd, "s.toml" in files ? ["s.toml"] : []);
  const context = await browser.newContext({ viewport });
  const faults = [];

  async function openTab() {
    const page = await context.newPage();
    const isOwn = (url) => /^(data|blob):/.test(url) || url.startsWith(running.address.origin);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    await page.goto(running.address.href);
    const controls = controlsOf(page);
    await controls.settled();
    return controls;
  }

  async function kill() {
    if (running.server.kill("SIGKILL")) await once(running.server, "exit");
  }

  try {
    await use({
      ...(await openTab()),
      openTab,
      kill,
      /** With no flags. Returns the controls of the page that it opens. */
      async startAgain() {
        running = await startServer(cwd, []);
        return openTab();
      },
      path: (name) => join(cwd, name),
      read: (name) => readFileSync(join(cwd, name), "utf8"),
      /** A command's JSON, as its words would be typed in the folder. */
      json(line) {
        const command = `${line.replace("tutelage", `'${program}'`)} --json`;
        return JSON.parse(spawnSync("sh", ["-c", command], { cwd }).stdout);
      },
    });
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
    running.server.kill();
  }
}
