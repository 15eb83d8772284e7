// Looks up the answer for the form as it stands. The only sum done here is the difficulty's, since
// house rows and the GM's modifier combine in too many ways to list.

import { control, downtimeDays, isBlank, isTicked, numberIn } from "./form.js";
import { tables } from "./tables.js";

/** @import {AdviceTable, Choices, Line, Pair, Rung} from "./tables.js" */

/**
 * @typedef {object} SessionOdds
 * @property {number} difficulty
 * @property {number} dieTotal The least that succeeds.
 * @property {string} chance
 * @property {string} costText
 * @property {number} cost The expected cost.
 * @property {string | null} teacherPays
 */

/** @typedef {Rung & SessionOdds} Session A rung for this pair. Its `lines` include the pair's. */

/**
 * @typedef {object} Answer
 * @property {AdviceTable} table
 * @property {Choices} choices
 * @property {number} trainingValue With any specialization.
 * @property {number} downtime In days.
 * @property {Session[]} sessions All that fit the downtime, by rising length.
 * @property {Session | undefined} best Undefined if no session is worth taking.
 */

/** @type {(lines: Line[]) => number} */
const sumOf = (lines) => lines.reduce((total, line) => total + line.value, 0);

/**
 * @param {string} key
 * @returns {string} The control's value, as a pair's name spells it.
 */
function pairNamePart(key) {
  if (key === "teacher_adds") {
    return String(tables.addsThresholds.findLast((least) => least <= numberIn(key)));
  }
  if (control(key).type === "checkbox") return isTicked(key) ? "yes" : "no";
  return control(key).value;
}

/**
 * @param {Pair} pair
 * @returns {AdviceTable} The one for the possibilities that the student has.
 */
function adviceTableFor(pair) {
  const inHand = isBlank("possibilities") ? Infinity : numberIn("possibilities");
  const budget = pair.budgets.findLast(([leastInHand]) => leastInHand <= inHand);
  const [, table] = budget ?? pair.budgets[0];
  return tables.adviceTables[table];
}

/**
 * @param {Pair} pair
 * @returns {Line[]} The difficulty before the session's length and committing count.
 */
function baseLinesFor(pair) {
  const houseRows = tables.houseRows.filter((row) => isTicked(row.key));
  const lines = [...tables.pairLines[pair.lines], ...houseRows];
  const modifier = numberIn("modifier");
  if (modifier !== 0) lines.push({ label: tables.modifierLabel, value: modifier });
  return lines;
}

/**
 * @param {Rung} rung
 * @param {Line[]} baseLines
 * @param {number} trainingValue
 * @param {AdviceTable} table
 * @returns {Session}
 */
function lookUpSession(rung, baseLines, trainingValue, table) {
  const lines = [...baseLines, ...rung.lines];
  const difficulty = sumOf(lines);
  const index = difficulty - trainingValue - tables.leastShortfall;
  const odds = rung.committed ? table.committedOdds : table.uncommittedOdds;
  const [chance, costText, cost, teacherPays] = odds[index];
  const dieTotal = tables.dieTotals[index];
  return { ...rung, lines, difficulty, dieTotal, chance, costText, cost, teacherPays };
}

/** @returns {Answer} The form must be valid. */
export function lookUpAnswer() {
  const pair = tables.pairs[tables.pairKeys.map(pairNamePart).join(" ")];
  const table = adviceTableFor(pair);
  const choices = isTicked("whole_weeks") ? table.wholeWeeks : table.anyLength;
  const baseLines = baseLinesFor(pair);
  const specialization = isTicked("specialized") ? tables.specialization : 0;
  const trainingValue = numberIn("training_value") + specialization;
  const downtime = downtimeDays();

  const sessions = choices.rungs
    .filter((rung) => rung.days <= downtime)
    .map((rung) => lookUpSession(rung, baseLines, trainingValue, table));

  const baseShortfall = sumOf(baseLines) - trainingValue;
  const bestByLastRung = choices.best[baseShortfall - tables.leastBaseShortfall];
  const bestNumber = sessions.length > 0 ? bestByLastRung[sessions.length - 1] : 0;
  const best = bestNumber > 0 ? sessions[bestNumber - 1] : undefined;
  return { table, choices, trainingValue, downtime, sessions, best };
}
