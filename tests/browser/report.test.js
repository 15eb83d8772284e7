import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import test from "node:test";
import {
  browser,
  CHROMIUM_ONLY,
  folder,
  PHONE,
  program,
  scrollsSideways,
  tutelage,
  visit,
} from "./desk.js";

const LABELS = [
  'Zoë 魔法, "A" <B> & C',
  "</svg><script>alert(1)</script>",
  "<img src=x onerror=alert(2)>",
];

writeFileSync(
  join(folder, "s.toml"),
  `title = '${LABELS[1]}'
[[training]]
name = '${LABELS[2]} #1'
cases = [${LABELS.map((label, index) => `{ label = '${label}', modifier = ${[9, -20, 2][index]} }`)}]
length = ["3d", "2w", "1y"]
[[target]]
name = '${LABELS[2]}'
figure = "success_rate"
min = 0.1`,
);
tutelage("run", "s.toml", "--trials", "1000", "--out", "hostile");

/** Texts that leave their plot, or run into one another. */
function clashes() {
  // Firefox pads the box of a text by more than two pixels a side.
  const padding = navigator.userAgent.includes("Firefox") ? 2 : 0;
  const found = [];
  for (const svg of [...document.querySelectorAll("svg")].filter((svg) => svg.checkVisibility())) {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].map((text) => [
      text.textContent,
      text.getBoundingClientRect(),
    ]);
    for (const [index, [text, box]] of texts.entries()) {
      if (box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom)
        found.push(text);
      for (const [other, its] of texts.slice(0, index)) {
        const across = Math.min(box.right, its.right) - Math.max(box.left, its.left);
        const down = Math.min(box.bottom, its.bottom) - Math.max(box.top, its.top);
        if (across > 1 + 2 * padding && down > 3 + 2 * padding) found.push(`${text} over ${other}`);
      }
    }
  }
  return found;
}

/** Labels that were cut to look the same, and cells of a heat map that have no number. */
function unreadable() {
  const found = [];
  for (const svg of [...document.querySelectorAll("svg")].filter((svg) => svg.checkVisibility())) {
    const texts = [...svg.querySelectorAll("text")];
    const cut = texts.filter((text) => text.textContent.includes("…"));
    // A label's lines come one after another, at the same x or y.
    const whole = cut.map((text) => {
      const lines = [text];
      const isAbove = (line) =>
        line?.matches("text") &&
        !line.textContent.includes("…") &&
        line.getAttribute("x") === text.getAttribute("x");
      while (isAbove(lines[0].previousElementSibling))
        lines.unshift(lines[0].previousElementSibling);
      return lines.map((line) => line.textContent.trim()).join(" ");
    });
    // A heat map in bands repeats its rows' labels, all of them each time.
    const again = whole.indexOf(whole[0], 1);
    const isBanded = again > 1 && whole.every((label, index) => label === whole[index % again]);
    const band = isBanded ? whole.slice(0, again) : whole;
    found.push(...band.filter((label, index) => band.indexOf(label) !== index));
    if (!svg.closest("figure").querySelector("[data-file$='heatmap.svg']")) continue;
    const cells = [...svg.querySelectorAll("rect")]
      .slice(1)
      .filter((rect) => rect.height.baseVal.value > 45);
    const bare = cells.filter((cell) => !/\d/.test(cell.nextElementSibling.textContent));
    if (cells.length === 0 || bare.length > 0)
      found.push(`${bare.length} of ${cells.length} cells have no number`);
  }
  return found;
}

const alike = ["north", "south", "east"].map(
  (way) =>
    `{ label = "${way.length} of the old masters who live beyond the wide ${way}ern sea and teach nobody for free, ${way.length}" }`,
);
writeFileSync(
  join(folder, "alike.toml"),
  `[[training]]\nlength = "7d..60d"\nteachers = [${alike}]\n[[training]]\ncases = [${alike}]`,
);

test("every command's report fits a phone and a desktop, with nothing clipped or overlapping", async () => {
  const balance = resolve("scenarios/balance.toml");
  const commands = [
    ["run", "--trials", "1000"],
    ["run", resolve("scenarios/campaign.toml"), "--trials", "1000"],
    ["run", resolve("scenarios/when-training-pays.toml"), "--trials", "1000"],
    ["run", resolve("scenarios/session-length.toml"), "--trials", "1000"],
    ["run", resolve("tests/cases/long-labels.toml"), "--trials", "1000"],
    ["run", "alike.toml", "--exact"],
    ["audit"],
    ["compare", "default", resolve("scenarios/rules/eternity.toml")],
    ["tune", balance],
  ];
  for (const [index, command] of commands.entries()) {
    tutelage(...command, "--out", `${index}`);
    for (const options of [PHONE, {}]) {
      const check = async (page) => {
        const headings = await page.locator("h2").allTextContents();
        assert.deepEqual(
          [headings[0], headings.includes("Plots"), ...headings.slice(-2)],
          ["Findings", true, "Rules", "Check and repeat"],
        );
        assert.ok((await page.locator("svg:visible").count()) > 0);
        assert.equal(await scrollsSideways(page), false);
        assert.deepEqual(await page.evaluate(clashes), [], command.join(" "));
        assert.deepEqual(await page.evaluate(unreadable), [], command.join(" "));
      };
      await visit(`${index}/report.html`, check, options);
    }
  }
});

test("a user's text stays text", () =>
  visit("hostile/report.html", async (page) => {
    assert.equal(await page.locator("h1").textContent(), LABELS[1]);
    const cells = await page.locator("#tables td").allTextContents();
    const drawn = (await page.locator("svg:visible text").allTextContents()).map((text) =>
      text.trim(),
    );
    assert.ok(LABELS.every((label) => cells.includes(label) && drawn.includes(label)));
    assert.equal(await page.locator("img, b, main script").count(), 0);
  }));

test("a report names the files beside it, and links only to what it holds", () =>
  visit("hostile/report.html", async (page) => {
    assert.equal(await page.locator("a:not([href^='#'], [href^='data:'])").count(), 0);
    const files = await page
      .locator("[data-file]")
      .evaluateAll((names) => names.map((name) => name.dataset.file));
    assert.ok(files.length > 3);
    assert.ok(files.every((file) => statSync(join(folder, "hostile", file)).isFile()));
  }));

test("in a frame, a file's link downloads it and leaves the report", CHROMIUM_ONLY, async () => {
  const server = createServer((request, response) => {
    const file = decodeURIComponent(request.url).slice(1);
    const path = join(folder, "hostile", file);
    const framing = '<!doctype html><iframe src="report.html"></iframe>';
    response.end(file && existsSync(path) ? readFileSync(path) : framing);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const report = page.frameLocator("iframe");
    const link = report.getByRole("link", { name: "PNG" }).first();
    const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
    assert.equal(readFileSync(await download.path(), "latin1").slice(1, 4), "PNG");
    assert.equal(await report.locator("h1").textContent(), LABELS[1]);
  } finally {
    await page.close();
    server.close();
  }
});

test("a column sorts by value from the keyboard, with empty cells last", () =>
  visit("hostile/report.html", async (page) => {
    const sorted = async (head) => {
      const column = (await page.locator("#tables th").allTextContents()).indexOf(head) + 1;
      await page.locator(`#tables th:nth-child(${column}) button`).press("Enter");
      return page.locator(`#tables td:nth-child(${column})`).allTextContents();
    };
    assert.deepEqual(await sorted("difficulty"), ["-21", "-14", "1", "8", "8", "15", "", "", ""]);
    assert.deepEqual(await sorted("difficulty"), ["15", "8", "8", "1", "-14", "-21", "", "", ""]);
    assert.deepEqual([...new Set(await sorted("length"))], ["3 days", "2 weeks", "1 year"]);
    assert.equal(await page.locator("[aria-sort=ascending]").textContent(), "length");
  }));

test("the plots follow the page into the dark, and print in the light", CHROMIUM_ONLY, () =>
  visit("hostile/report.html", async (page) => {
    const paper = async (media) => {
      await page.emulateMedia(media);
      const plot = await page
        .locator("svg rect")
        .first()
        .evaluate((rect) => getComputedStyle(rect).fill);
      assert.equal(
        plot,
        await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
      );
      return plot;
    };
    const light = await paper({ colorScheme: "light" });
    assert.notEqual(await paper({ colorScheme: "dark" }), light);
    assert.equal(await paper({ colorScheme: "dark", media: "print" }), light);
  }),
);

test("labels that are numbers or lengths sort by value", async () => {
  tutelage("run", resolve("tests/cases/number-labels.toml"), "--exact", "--out", "numbers");
  await visit("numbers/report.html", async (page) => {
    for (const [index, wanted] of [
      ["-10", "-2", "0", "+2", "+10"],
      ["10 days", "2 weeks", "1 month", "1 year"],
    ].entries()) {
      const table = page.locator("#tables table").nth(index);
      await table.locator("th button").first().click();
      assert.deepEqual(await table.locator("td:first-child").allTextContents(), wanted);
    }
  });
});

test("on a phone a row's name stays in view beside its main figure", () =>
  visit(
    "hostile/report.html",
    async (page) => {
      const scroll = page.locator("#tables .wider .scroll");
      const name = scroll.locator("td").first();
      assert.match(await name.getAttribute("data-rest"), /length: 3 days/);
      assert.ok(
        (await scroll.locator("th", { hasText: "chance of success" }).boundingBox()).x < 300,
      );
      const { x } = await name.boundingBox();
      await scroll.evaluate((own) => own.scrollTo(9999, 0));
      assert.equal((await name.boundingBox()).x, x);
    },
    PHONE,
  ));

test("on a phone a column that is folded into the first still sorts", () =>
  visit(
    "hostile/report.html",
    async (page) => {
      const table = page.locator("#tables table").first();
      const firstRow = () => table.locator("td").first().getAttribute("data-rest");
      await table.getByRole("button", { name: "length" }).click();
      assert.match(await firstRow(), /3 days/);
      await table.getByRole("button", { name: "length" }).click();
      assert.match(await firstRow(), /1 year/);
    },
    PHONE,
  ));

test("the narrowest phone shows the verdicts after a tuning", async () => {
  tutelage("tune", resolve("scenarios/balance.toml"), "--out", "tuned");
  const check = async (page) => {
    const table = page.locator("#targets .scroll");
    assert.ok(await table.evaluate((box) => box.scrollWidth <= box.clientWidth));
    assert.match(await table.locator("tbody tr").first().innerText(), /✗[\s\S]*✓/);
    assert.doesNotMatch((await page.locator("svg:visible text").allTextContents()).join(), /…/);
    // Two of the three targets on chances are "at least", and have an arrow for a ceiling.
    const chances = page.locator("figure", { hasText: "tune-rates" });
    assert.equal(await chances.locator("svg:visible polygon").count(), 2);
  };
  await visit("tuned/report.html", check, { viewport: { width: 320, height: 568 } });
});

test("a report that is mailed alone repeats its run, and holds no notes", async () => {
  copyFileSync("tests/workbooks/libreoffice.xlsx", join(folder, "book.xlsx"));
  const roster =
    'file = "book.xlsx", sheet = "Teachers", columns = { Training = "training_value" }';
  writeFileSync(join(folder, "mailed.toml"), `seed = 77\n[[training]]\nteachers = { ${roster} }`);
  tutelage("run", "mailed.toml", "--trials", "1000", "--out", "first");
  await visit("first/report.html", async (page) => {
    assert.match(
      await page.locator("main").textContent(),
      /Ada0.5Training value 11[\s\S]*seed is 77/,
    );
    for (const link of await page.locator("a[download]").all()) {
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      assert.notEqual(download.suggestedFilename(), "book.xlsx");
      await download.saveAs(join(folder, "alone", download.suggestedFilename()));
    }
  });
  tutelage("run", "alone/run.toml", "--out", "second");
  const results = (run) => readFileSync(join(folder, run, "training.csv"), "utf8");
  const notes = [
    ",teacher.Class,teacher.Backstory",
    ',Mage,"Born in Aysle,\n""the bold"""',
    ",,2026-03-01",
    ",Monk,",
  ];
  const withoutNotes = notes.reduce((text, cells) => text.replace(cells, ""), results("first"));
  assert.equal(results("second"), withoutNotes);
});

test("every other report repeats itself from its own downloads too", async () => {
  const balance = resolve("scenarios/balance.toml");
  const rules = (name) => resolve(`scenarios/rules/${name}.toml`);
  const commands = [
    ["compare", rules("eternity"), rules("good-manual"), "--set", "chart.base=9"],
    ["compare", "default", rules("eternity"), "--scenario", "s.toml"],
    ["audit", "s.toml", "--set", "chart.base=9"],
    ["compare", "s.toml", "mailed.toml"],
    ["audit", "--rules", rules("good-manual")],
    ["tune", balance, "--free", "committed=-5..0", "--free", "chart", "--max-change", "3"],
  ];
  for (const [index, command] of commands.entries()) {
    const first = tutelage(...command, "--json", "--out", `sent${index}`);
    const alone = join(folder, `alone${index}`);
    await visit(`sent${index}/report.html`, async (page) => {
      for (const link of await page.locator("a[download]").all()) {
        const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
        await download.saveAs(join(alone, download.suggestedFilename()));
      }
      const [, ...words] = (await page.locator("#check pre").last().textContent()).split(" ");
      const options = { cwd: alone, encoding: "utf8" };
      const second = execFileSync(program, [...words, "--json", "--no-plots"], options);
      const figures = (json) => ({ ...JSON.parse(json), unused_columns_b: null });
      assert.deepEqual(figures(second), figures(first), command.join(" "));
    });
  }
});
