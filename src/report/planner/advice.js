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
function adviseTraining({ table, fee }, session) {
  const said = table.sentences;
  const cannotCommit = fee > 0 ? said.withFee.cannotCommit : said.cannotCommit;
  const sentences = [
    said.odds.replace("{chance}", session.chance).replace("{cost}", session.costText),
    fee > 0 ? said.withFee.counted : null,
    said.outstandingPrice,
    said.afterFailure,
    cannotCommit?.replace("{inHand}", String(numberIn("possibilities"))),
    session.committed ? said.failedCommitment : null,
    session.teacherPays,
    session.assumptions,
  ];
  const { status } = said;
  const { days, committed, cost } = session;
  const detail = sentences.filter(Boolean).join(" ").replaceAll("{fee}", String(fee));
  showAdvice(`Train ${session.phrase}.`, detail, { status, days, committed, cost });
}

/**
 * @param {Answer} answer
 * @returns {string} Why no session is advised. It may have `{fee}`.
 */
function reasonNotToTrain({ table, fee, choices, downtime, sessions }) {
  const { notWorthIt, withFee } = table.sentences;
  if (sessions.length > 0) return fee > 0 ? withFee.tooHigh : notWorthIt;
  if (fee > 0 && withFee.cannotTrain) return withFee.cannotTrain;
  const days = downtime === 1 ? "1 day" : `${downtime} days`;
  return choices.noSession.replace("{downtime}", days);
}

/** @param {Answer} answer */
function adviseNoTraining(answer) {
  const { table, tableBeforeFee, fee } = answer;
  // A student who buys the skill at once pays no fee.
  const { status, doNotTrain } = (tableBeforeFee.sentences.canBuy ? tableBeforeFee : table)
    .sentences;
  const reason = reasonNotToTrain(answer).replace("{fee}", String(fee));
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
