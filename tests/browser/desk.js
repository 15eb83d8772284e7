// Runs the program in an empty folder, and opens its pages in Chromium, or in the Firefox that FIREFOX names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const program = resolve(process.env.TUTELAGE ?? "target/debug/tutelage");
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "put chromium on PATH, or name a browser in CHROMIUM");

export const browser = await (process.env.FIREFOX
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
  : chromium.launch({ executablePath }));
export const folder = mkdtempSync(join(tmpdir(), "tutelage-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** For a test that prints, darkens the page or turns its script off, which Playwright cannot do to Firefox. */
export const CHROMIUM_ONLY = { skip: Boolean(process.env.FIREFOX) };
export const PHONE = { viewport: { width: 360, height: 740 } };

export const tutelage = (...words) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8" });

/** Hands the page to `use`, and fails on any console message, script error or request. */
export async function visit(file, use, options = {}) {
  const page = await browser.newPage(options);
  const address = pathToFileURL(join(folder, file)).href;
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on(
    "request",
    (request) =>
      request.url().startsWith(address) ||
      request.url().startsWith("data:") ||
      faults.push(request.url()),
  );
  await page.goto(address);
  await use(page, address);
  await page.close();
  assert.deepEqual(faults, []);
}

export const scrollsSideways = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
