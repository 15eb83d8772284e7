// Looks the advice up in the tables that Tutelage worked out. It only adds up the difficulty's
// lines, since house rows and the GM's modifier combine in too many ways to list.

/**
 * @typedef {[label: string, value: number]} Line
 * @typedef {{days: number, committed: boolean, lines: Line[], phrase: string,
 *   restsOn: string | null}} Rung
 * @typedef {Rung & {difficulty: number, dieTotal: number, chance: string, costText: string,
 *   cost: number}} Session
 * @typedef {{taught: number, selfTaught: number, odds: [string, string, number][][],
 *   sessions: Rung[][], best: number[][][], say: Record<string, string>}} Sheet
 * @typedef {{pairKeys: string[], adds: number[], conditions: Line[][], sheets: Sheet[],
 *   pairs: Record<string, {conditions: number, sheets: [least: number, sheet: number][]}>,
 *   house: {key: string, label: string, value: number}[], modifier: string,
 *   specialization: number, mostDays: number, firstStart: number, firstShortfall: number,
 *   dieTotals: number[]}} Tables
 */

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Tables} */
const tables = JSON.parse(part("tables").textContent ?? "");
const form = /** @type {HTMLFormElement} */ (part("pair"));
const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);

/** @type {(name: string) => HTMLInputElement} */
const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @type {(name: string) => boolean} */
const ticked = (name) => control(name).checked;
/** @type {(name: string) => number} */
const number = (name) => Number(control(name).value);
/** @type {(lines: Line[]) => number} */
const sum = (lines) => lines.reduce((total, [, value]) => total + value, 0);
/** @type {(value: number) => string} */
const signed = (value) => (value > 0 ? `+${value}` : `${value}`);

/** @returns {{sheet: Sheet, lines: Line[]}} The pair's sheet, and its lines before any session. */
function lookUpPair() {
  const adds = tables.adds.findLast((least) => least <= number("teacher_adds"));
  const name = tables.pairKeys.map((key) => {
    if (control(key).type === "checkbox") return ticked(key) ? "yes" : "no";
    return key === "teacher_adds" ? adds : control(key).value;
  });
  const pair = tables.pairs[name.join(" ")];
  const inHand = control("possibilities").value === "" ? Infinity : number("possibilities");
  const [, sheet] = pair.sheets.findLast(([least]) => least <= inHand) ?? pair.sheets[0];
  const lines = [...tables.conditions[pair.conditions]];
  for (const { key, label, value } of tables.house) if (ticked(key)) lines.push([label, value]);
  if (number("modifier") !== 0) lines.push([tables.modifier, number("modifier")]);
  return { sheet: tables.sheets[sheet], lines };
}

/**
 * Every session that fits the downtime, and the best of them if any is worth taking.
 * @param {Sheet} sheet
 * @param {Line[]} start
 * @param {number} value
 * @param {number} downtime
 * @returns {{sessions: Session[], best: Session | undefined}}
 */
function lookUpSessions(sheet, start, value, downtime) {
  const weeks = Number(ticked("whole_weeks"));
  const fitting = sheet.sessions[weeks].filter(({ days }) => days <= downtime);
  const sessions = fitting.map((rung) => {
    const lines = [...start, ...rung.lines];
    const index = sum(lines) - value - tables.firstShortfall;
    const [chance, costText, cost] = sheet.odds[Number(rung.committed)][index];
    const dieTotal = tables.dieTotals[index];
    return { ...rung, lines, difficulty: sum(lines), dieTotal, chance, costText, cost };
  });
  const choices = sheet.best[weeks][sum(start) - value - tables.firstStart];
  return { sessions, best: sessions[(choices[sessions.length - 1] ?? 0) - 1] };
}

/**
 * @param {string} id
 * @param {{cells: (string | number)[], words: number, mark?: string}[]} rows `words` is the column that holds no number.
 */
function fill(id, rows) {
  const body = /** @type {HTMLTableSectionElement} */ (part(id));
  body.replaceChildren();
  for (const { cells, words, mark } of rows) {
    const row = Object.assign(body.insertRow(), { className: mark ?? "" });
    for (const [column, text] of cells.entries()) {
      const className = column === words ? "" : "n";
      Object.assign(row.insertCell(), { textContent: `${text}`, className });
    }
  }
}

/**
 * @param {Session[]} sessions
 * @param {Session | undefined} best
 */
function showLadder(sessions, best) {
  const rows = [true, false].flatMap((committed) =>
    sessions
      .filter((session) => session.committed === committed)
      .map((session, index, alike) => {
        const { days, difficulty, chance, costText, cost } = session;
        const idle = index > 0 && cost >= alike[index - 1].cost;
        const commit = `${committed ? "yes" : "no"}${session === best ? " (best)" : ""}`;
        const mark = session === best ? "best" : idle ? "idle" : "";
        return { cells: [days, commit, difficulty, chance, costText], words: 1, mark };
      }),
  );
  fill("ladder", rows);
}

/**
 * @param {Session} session
 * @param {number} value
 */
function showDifficulty(session, value) {
  const { lines, difficulty, dieTotal } = session;
  const cells = lines.map(([label, value], index) => [label, index ? signed(value) : value]);
  fill(
    "difficulty",
    [...cells, ["difficulty", difficulty]].map((cells) => ({ cells, words: 0 })),
  );
  part("session").textContent = `If you train ${session.phrase}:`;
  part("need").textContent =
    `Training ${value} needs a bonus of ${signed(difficulty - value)}: a die total of ${dieTotal} or more.`;
}

/**
 * @param {Session[]} sessions
 * @param {Session | undefined} best
 * @param {Sheet} sheet
 * @param {number} downtime
 */
function showPlot(sessions, best, sheet, downtime) {
  const plot = part("plot");
  const [width, height] = [Math.max(plot.getBoundingClientRect().width, 280), 280];
  const [left, right, top, bottom] = [34, width - 20, 26, height - 62];
  const prices = [sheet.taught, sheet.selfTaught];
  const costs = [...prices, ...sessions.map(({ cost }) => cost)];
  const [least, most] = [Math.floor(Math.min(...costs)), Math.ceil(Math.max(...costs))];
  /** @type {(days: number) => number} */
  const x = (days) => left + ((right - left) * days) / downtime;
  /** @type {(cost: number) => number} */
  const y = (cost) => bottom - ((bottom - top) * (cost - least)) / (most - least || 1);
  /** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => void} */
  const draw = (tag, attributes, text = "") => {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
    plot.appendChild(shape).textContent = text;
  };
  /** @type {(x: number, y: number, anchor: string, text: string | number) => void} */
  const write = (x, y, anchor, text) => draw("text", { x, y, "text-anchor": anchor }, `${text}`);

  plot.replaceChildren();
  plot.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (let cost = least; cost <= most; cost += Math.ceil((most - least) / 6) || 1) {
    draw("path", { d: `M${left} ${y(cost)}H${right}` });
    write(left - 8, y(cost) + 4, "end", cost);
  }
  for (const [index, name] of ["taught", "self-taught"].entries()) {
    const isLower = index === Number(sheet.selfTaught < sheet.taught);
    draw("path", { d: `M${left} ${y(prices[index])}H${right}`, class: "price" });
    write(left, y(prices[index]) + (isLower ? 17 : -11), "start", `${name}: ${prices[index]}`);
  }
  /** @type {number[]} */
  const labelled = [];
  for (const { days } of best ? [best, ...sessions] : sessions) {
    if (labelled.some((other) => Math.abs(x(days) - x(other)) < 9 * `${days}`.length + 8)) continue;
    write(x(days), bottom + 38, "middle", days);
    labelled.push(days);
  }
  write((left + right) / 2, height - 5, "middle", "Length in days");
  for (const committed of [false, true]) {
    const steps = sessions
      .filter((session) => session.committed === committed)
      .map(({ days, cost }, index) =>
        index ? `H${x(days)}V${y(cost)}` : `M${x(days)} ${y(cost)}`,
      );
    const kind = `steps ${committed ? "committed" : "free"}`;
    if (steps.length > 0) draw("path", { d: `${steps.join("")}H${right + 6}`, class: kind });
  }
  if (best) draw("circle", { cx: x(best.days), cy: y(best.cost), r: 7 });
}

/**
 * @param {string} headline
 * @param {string} detail
 * @param {Record<string, string | number | boolean>} facts The advice as data, for other programs.
 */
function advise(headline, detail, facts) {
  part("headline").textContent = headline;
  part("detail").textContent = detail;
  part("advice").dataset.plan = JSON.stringify(facts);
}

/** @returns {string | undefined} What is wrong with the first control that cannot be read. */
function fault() {
  const wrong = controls.find((input) => !input.checkValidity());
  const name = wrong?.labels?.[0].firstChild?.textContent?.trim();
  if (wrong?.max) return `${name} must be a whole number from ${wrong.min} to ${wrong.max}.`;
  if (wrong || number("downtime") * number("unit") > tables.mostDays) {
    return "The downtime must be from 0 to 100 years.";
  }
}

function update() {
  part("working").hidden = true;
  const wrong = fault();
  if (wrong) return advise("Check the form.", wrong, { status: "invalid" });

  const { sheet, lines } = lookUpPair();
  const value = number("training_value") + (ticked("specialized") ? tables.specialization : 0);
  const downtime = Math.ceil(number("downtime") * number("unit") - 1e-9);
  const { sessions, best } = lookUpSessions(sheet, lines, value, downtime);
  const { status, train, buy, notWorthIt, noSession } = sheet.say;
  if (best) {
    const { days, committed, phrase, restsOn, chance, costText, cost } = best;
    const detail = train.replace("{chance}", chance).replace("{cost}", costText);
    const notes = [detail, committed && sheet.say.committed, restsOn].filter(Boolean);
    advise(`Train ${phrase}.`, notes.join(" "), { status, days, committed, cost });
  } else {
    const facts = { status, days: 0, committed: false, cost: sheet.selfTaught };
    advise(buy, sessions.length > 0 ? notWorthIt : noSession, status === "ok" ? facts : { status });
  }
  if (sessions.length > 0) {
    part("working").hidden = false;
    showPlot(sessions, best, sheet, downtime);
    showLadder(sessions, best);
    showDifficulty(best ?? sessions[sessions.length - 1], value);
  }
}

function readAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  form.reset();
  for (const input of controls) {
    const [value, usual] = [state.get(input.name), input.value];
    if (value === null) continue;
    if (input.type === "checkbox") input.checked = value !== "false";
    else input.value = value;
    if (input.value === "" && value !== "" && input.tagName === "SELECT") input.value = usual;
  }
  update();
}

function writeAddress() {
  const given = controls.filter((input) => input.type !== "checkbox" || input.checked);
  const state = given.map((input) => [input.name, input.checked ? "true" : input.value]);
  history.replaceState(null, "", `#${new URLSearchParams(state)}`);
}

form.addEventListener("input", () => {
  update();
  writeAddress();
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", readAddress);
addEventListener("resize", update);
readAddress();
