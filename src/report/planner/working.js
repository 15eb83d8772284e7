// Shows the working behind the advice: the plot, the ladder of lengths and the difficulty.

import { control, isTicked } from "./form.js";
import { showPlot } from "./plot.js";
import { element, tables } from "./tables.js";

/** @import {Answer, Session} from "./lookup.js" */

/** @type {(value: number) => string} */
const signed = (value) => (value > 0 ? `+${value}` : `${value}`);

/**
 * @param {string} id
 * @returns {HTMLTableSectionElement} That table body, with its rows removed.
 */
function emptiedTable(id) {
  const body = /** @type {HTMLTableSectionElement} */ (element(id));
  body.replaceChildren();
  return body;
}

/**
 * @param {HTMLTableRowElement} row
 * @param {string} text
 */
function addTextCell(row, text) {
  row.insertCell().textContent = text;
}

/**
 * @param {HTMLTableRowElement} row
 * @param {string | number} figure
 */
function addNumberCell(row, figure) {
  const cell = row.insertCell();
  cell.textContent = String(figure);
  cell.className = "n";
}

/** @param {Answer} answer */
function showLadder({ sessions, best }) {
  const body = emptiedTable("ladder");
  for (const committed of [true, false]) {
    let shorterCost = Infinity;
    for (const session of sessions.filter((session) => session.committed === committed)) {
      const row = body.insertRow();
      let commit = committed ? "yes" : "no";
      if (session === best) {
        row.className = "best";
        commit += " (best)";
      } else if (session.cost >= shorterCost) {
        row.className = "no-saving";
      }
      addNumberCell(row, session.days);
      addTextCell(row, commit);
      addNumberCell(row, session.difficulty);
      addNumberCell(row, session.chance);
      addNumberCell(row, session.costText);
      shorterCost = session.cost;
    }
  }
}

/** @param {Session} session */
function showDifficulty(session) {
  element("session").textContent = `If you train ${session.phrase}:`;
  const body = emptiedTable("difficulty");
  for (const [index, line] of session.lines.entries()) {
    const row = body.insertRow();
    const isBase = index === 0;
    addTextCell(row, line.label);
    addNumberCell(row, isBase ? line.value : signed(line.value));
  }
  const total = body.insertRow();
  addTextCell(total, "difficulty");
  addNumberCell(total, session.difficulty);
}

/**
 * @param {Session} session
 * @param {Answer} answer
 */
function showRollNeeded(session, { table, trainingValue }) {
  const teacher = tables.teachers[control("teacher_type").value];
  const specialization = isTicked("specialized") ? tables.withSpecialization : "";
  const bonus = signed(session.difficulty - trainingValue);
  const sentences = [
    `Training ${trainingValue}${specialization} needs a bonus of ${bonus}:`,
    `a die total of ${session.dieTotal} or more.`,
  ];
  if (table.sentences.outstandingPrice) {
    sentences.push(`An outstanding success needs ${session.outstandingTotal} or more.`);
  }
  sentences.push(teacher.roll);
  if (isTicked("teacher_spends")) sentences.push(teacher.spending);
  element("need").textContent = sentences.join(" ");
}

export function hideWorking() {
  element("working").hidden = true;
}

/** @param {Answer} answer */
export function showWorking(answer) {
  const explained = answer.best ?? answer.sessions.at(-1);
  if (!explained) {
    hideWorking();
    return;
  }
  // The plot measures its own width, so it must be visible first.
  element("working").hidden = false;
  showPlot(answer);
  showLadder(answer);
  showDifficulty(explained);
  showRollNeeded(explained, answer);
}
