// Shows the advice at the top of the page, from the sentences that Tutelage wrote.

import { numberIn, showWholeDays, validateForm } from "./form.js";
import { lookUpAnswer } from "./lookup.js";
import { element } from "./tables.js";
import { hideWorking, showWorking } from "./working.js";

/** @import {Answer, Session} from "./lookup.js" */

/**
 * @param {string} headline
 * @param {string} detail
 * @param {Record<string, string | number | boolean>} facts The advice as data, for other programs.
 */
function showAdvice(headline, detail, facts) {
  element("headline").textContent = headline;
  element("detail").textContent = detail;
  element("advice").dataset.plan = JSON.stringify(facts);
  element("advice").classList.toggle("problem", facts.status === "invalid");
}

/**
 * Stands in place of the advice and its working.
 * @param {string} headline
 * @param {string} detail
 */
export function showProblem(headline, detail) {
  hideWorking();
  showAdvice(headline, detail, { status: "invalid" });
}

/**
 * @param {Answer} answer
 * @param {Session} session
 */
function adviseTraining(answer, session) {
  const { status, odds, cannotCommit, failedCommitment } = answer.table.sentences;
  const sentences = [
    odds.replace("{chance}", session.chance).replace("{cost}", session.costText),
    cannotCommit?.replace("{inHand}", String(numberIn("possibilities"))),
    session.committed ? failedCommitment : null,
    session.teacherPays,
    session.assumptions,
  ];
  const { days, committed, cost } = session;
  const detail = sentences.filter(Boolean).join(" ");
  showAdvice(`Train ${session.phrase}.`, detail, { status, days, committed, cost });
}

/** @param {Answer} answer */
function adviseNoTraining({ table, choices, downtime, sessions }) {
  const { status, doNotTrain, notWorthIt } = table.sentences;
  const days = downtime === 1 ? "1 day" : `${downtime} days`;
  const reason = sessions.length > 0 ? notWorthIt : choices.noSession.replace("{downtime}", days);
  if (status === "ok") {
    showAdvice(doNotTrain, reason, { status, days: 0, committed: false, cost: table.selfTaught });
  } else {
    showAdvice(doNotTrain, reason, { status });
  }
}

/** Brings the advice and its working up to date with the form. */
export function updateAdvice() {
  showWholeDays();
  const error = validateForm();
  if (error) {
    showProblem("Check the form.", error);
    return;
  }
  const answer = lookUpAnswer();
  if (answer.best) {
    adviseTraining(answer, answer.best);
  } else {
    adviseNoTraining(answer);
  }
  showWorking(answer);
}
