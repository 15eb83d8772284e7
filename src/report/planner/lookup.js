// Looks up the answer for the form as it stands. The only sums done here are the difficulty's and
// the fee's, since house rows, the GM's modifier and fees combine in too many ways to list.

import { control, downtimeDays, isBlank, isTicked, numberIn } from "./form.js";
import { tables } from "./tables.js";

/** @import {AdviceTable, Choices, Line, Pair, Rung} from "./tables.js" */

/**
 * @typedef {object} SessionOdds
 * @property {number} difficulty
 * @property {number} dieTotal The least that succeeds.
 * @property {number | undefined} outstandingTotal The least that earns a discount, if any does.
 * @property {string} chance
 * @property {string} costText
 * @property {number} cost The expected cost, with any fee.
 * @property {boolean} isWorthFee
 * @property {string | null} teacherPays
 */

/** @typedef {Rung & SessionOdds} Session A rung for this pair. Its `lines` include the pair's. */

/**
 * @typedef {object} Answer
 * @property {AdviceTable} table For what the student has once any fee is paid.
 * @property {AdviceTable} tableBeforeFee
 * @property {number} fee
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
 * @param {number} inHand
 * @returns {AdviceTable} The one for a student with so many possibilities.
 */
function adviceTableFor(pair, inHand) {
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
 * @param {string} costText
 * @param {number} fee
 * @returns {string} Their sum, written as an expected cost is: "3.0", "3.25".
 */
function costTextWithFee(costText, fee) {
  if (fee === 0) return costText;
  return (Number(costText) + fee).toFixed(2).replace(/0$/, "");
}

/**
 * @param {Rung} rung
 * @param {Line[]} baseLines
 * @param {number} trainingValue
 * @param {AdviceTable} table
 * @param {number} fee
 * @returns {Session}
 */
function lookUpSession(rung, baseLines, trainingValue, table, fee) {
  const lines = [...baseLines, ...rung.lines];
  const difficulty = sumOf(lines);
  const index = difficulty - trainingValue - tables.leastShortfall;
  const odds = rung.committed ? table.committedOdds : table.uncommittedOdds;
  const [chance, costText, cost, mostFee, teacherPays] = odds[index];
  return {
    ...rung,
    lines,
    difficulty,
    dieTotal: tables.dieTotals[index],
    outstandingTotal: tables.outstandingTotals[index],
    chance,
    costText: costTextWithFee(costText, fee),
    cost: cost + fee,
    isWorthFee: fee <= mostFee,
    teacherPays,
  };
}

/** @returns {Answer} The form must be valid. */
export function lookUpAnswer() {
  const pair = tables.pairs[tables.pairKeys.map(pairNamePart).join(" ")];
  const inHand = isBlank("possibilities") ? Infinity : numberIn("possibilities");
  const fee = isBlank("fee") ? 0 : numberIn("fee");
  const tableBeforeFee = adviceTableFor(pair, inHand);
  const table = adviceTableFor(pair, inHand - fee);
  const choices = isTicked("whole_weeks") ? table.wholeWeeks : table.anyLength;
  const baseLines = baseLinesFor(pair);
  const specialization = isTicked("specialized") ? tables.specialization : 0;
  const trainingValue = numberIn("training_value") + specialization;
  const downtime = downtimeDays();

  const sessions = choices.rungs
    .filter((rung) => rung.days <= downtime)
    .map((rung) => lookUpSession(rung, baseLines, trainingValue, table, fee));

  const baseShortfall = sumOf(baseLines) - trainingValue;
  const bestByLastRung = choices.best[baseShortfall - tables.leastBaseShortfall];
  const bestNumber = sessions.length > 0 ? bestByLastRung[sessions.length - 1] : 0;
  const cheapest = bestNumber > 0 ? sessions[bestNumber - 1] : undefined;
  const best = cheapest?.isWorthFee ? cheapest : undefined;
  return { table, tableBeforeFee, fee, choices, trainingValue, downtime, sessions, best };
}
