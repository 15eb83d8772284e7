// Looks the advice up in the tables that Tutelage worked out. It only adds up the difficulty's
// lines, since house rows and the GM's modifier combine in too many ways to list.

import { control, fault, number, part, tables, ticked } from "./form.js";
import { showPlot } from "./plot.js";

/** @import {Line, Session, Sheet} from "./form.js" */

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
  const inHand = control("possibilities").value.trim() === "" ? Infinity : number("possibilities");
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
    const [chance, costText, cost, teacherPays] = sheet.odds[Number(rung.committed)][index];
    const dieTotal = tables.dieTotals[index];
    return {
      ...rung,
      lines,
      difficulty: sum(lines),
      dieTotal,
      chance,
      costText,
      cost,
      teacherPays,
    };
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
  const [dice, spending] = tables.dice[control("teacher_type").value];
  const special = ticked("specialized") ? tables.specialized : "";
  part("need").textContent =
    `Training ${value}${special} needs a bonus of ${signed(difficulty - value)}: a die total of ${dieTotal} or more.${dice}${ticked("teacher_spends") ? spending : ""}`;
}

/**
 * @param {string} headline
 * @param {string} detail
 * @param {Record<string, string | number | boolean>} facts The advice as data, for other programs.
 */
export function advise(headline, detail, facts) {
  part("headline").textContent = headline;
  part("detail").textContent = detail;
  part("advice").dataset.plan = JSON.stringify(facts);
}

export function update() {
  part("working").hidden = true;
  const wrong = fault();
  if (wrong) return advise("Check the form.", wrong, { status: "invalid" });

  const { sheet, lines } = lookUpPair();
  const value = number("training_value") + (ticked("specialized") ? tables.specialization : 0);
  const downtime = Math.ceil(number("downtime") * number("unit") - 1e-9);
  const { sessions, best } = lookUpSessions(sheet, lines, value, downtime);
  const { status, train, buy, notWorthIt, noSession } = sheet.say;
  if (best) {
    const { days, committed, phrase, restsOn, chance, costText, cost, teacherPays } = best;
    const detail = train.replace("{chance}", chance).replace("{cost}", costText);
    const poor = sheet.say.cannotCommit?.replace("{inHand}", `${number("possibilities")}`);
    const notes = [
      detail,
      poor,
      committed && sheet.say.committed,
      teacherPays?.trim(),
      restsOn,
    ].filter(Boolean);
    advise(`Train ${phrase}.`, notes.join(" "), { status, days, committed, cost });
  } else {
    const facts = { status, days: 0, committed: false, cost: sheet.selfTaught };
    const days = `${downtime} day${downtime === 1 ? "" : "s"}`;
    const why = noSession[Number(ticked("whole_weeks"))].replace("{downtime}", days);
    advise(buy, sessions.length > 0 ? notWorthIt : why, status === "ok" ? facts : { status });
  }
  if (sessions.length > 0) {
    part("working").hidden = false;
    showPlot(sessions, best, sheet, downtime);
    showLadder(sessions, best);
    showDifficulty(best ?? sessions[sessions.length - 1], value);
  }
}
