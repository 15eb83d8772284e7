// The Downtime tab: asks the server after each change, and hands its answers to the tab's three parts.
//
// Only one question is under way at a time, and what changed meanwhile is asked about after it.

import { post } from "./api.js";
import { byId, fill, make, showError } from "./dom.js";
import {
  clearEntries,
  enteredForm,
  entries,
  keepEntries,
  useEntriesOf,
} from "./downtime-entries.js";
import { showForm } from "./downtime-form.js";
import { hasLogDraft, saveLogDraft, showLog, startLog } from "./downtime-log.js";
import { showNoTimetable, showOutdated, showTimetable } from "./downtime-timetable.js";
import { saveAll } from "./saving.js";
import { latest, onView, refresh, sendEdits, settled } from "./store.js";
import { openTab } from "./tabs.js";

/** @import {Log, NextDowntime, Standing, Timetable} from "./downtime-entries.js" */

/** A timetable can take seconds, so typing must pause this long before one is asked for. */
const TYPING_PAUSE_MS = 300;

/** @type {Standing | undefined} */
let standing;
/** @type {{question: string, answer: Timetable | {needs: string}} | undefined} */
let lastAsked;
/** @type {Promise<unknown>} All the work that has been begun, in order. */
let work = Promise.resolve();
let tasksWaiting = 0;
let isUpdateWaiting = false;

/**
 * Does a `task` after those before it. The tab is busy until the last is done.
 * @param {() => Promise<unknown>} task
 */
function enqueue(task) {
  tasksWaiting++;
  byId("downtime").ariaBusy = "true";
  work = work
    .then(task)
    .catch(showError)
    .then(() => {
      tasksWaiting--;
      if (tasksWaiting === 0) byId("downtime").ariaBusy = "false";
    });
}

/** Brings the tab up to date, if it is open. */
function update() {
  if (byId("downtime").hidden || isUpdateWaiting) return;
  isUpdateWaiting = true;
  enqueue(() => {
    isUpdateWaiting = false;
    return fetchAndShow();
  });
}

function updateAfterTyping() {
  keepEntries();
  fill(byId("downtime-news"));
  if (!isUpdateWaiting)
    enqueue(() => new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS)));
  update();
}

/**
 * Drops the entries that are about another downtime, or about teachers who are gone.
 * @param {NextDowntime} next
 * @param {string[]} teachers
 */
function fitEntries(next, teachers) {
  if (entries.results.length > 0) return;
  if (entries.adventure !== next.adventure) clearEntries(entries.campaign, next.adventure);
  entries.stamp = next.stamp;
  entries.away = entries.away.filter((teacher) => teachers.includes(teacher));
}

/** @returns {Promise<Standing>} */
async function fetchStanding() {
  const answer = await post("downtime/standing", { campaign: entries.campaign });
  const isGone = answer.campaigns?.length > 0 && entries.campaign >= answer.campaigns.length;
  if (!isGone) return answer;
  entries.campaign = 0;
  return fetchStanding();
}

/** @param {number} [seed] Rolls the next session. */
function timetableQuestion(seed) {
  return { ...enteredForm(), width: byId("downtime-picture").clientWidth, seed };
}

/** @param {object} question The answer also names the scenario's file, and how to give it the rules. */
function questionKey(question) {
  return JSON.stringify([question, latest.view.check_command]);
}

/** @param {Log} log */
function recordingNote(log) {
  if (log.kind === "other") return log.remark;
  if (log.kind === "none") return `Record sets up the log ${log.name}, and saves your work.`;
  const { scenario, rules } = latest.view.files;
  const saves = scenario.needs_saving || rules.needs_saving ? ", and saves your work" : "";
  return `Record adds this downtime to ${log.name}${saves}.`;
}

/** @param {Standing} standing */
function whyNoDowntime({ campaigns, finished }) {
  if (campaigns?.length === 0) {
    return 'This scenario has no campaign. Add one under Scenario, or open "campaign.toml" from the list at the top.';
  }
  return finished ?? "";
}

async function fetchAndShow() {
  await settled();
  const areReplaced = useEntriesOf(latest.view.files.scenario.name);
  standing = await fetchStanding();
  const { next, names, log } = standing;
  if (next) fitEntries(next, names?.teacher ?? []);
  keepEntries();
  showForm(standing, updateAfterTyping, areReplaced);
  showLog(standing);
  if (standing.campaigns && entries.results.length > 0 && entries.stamp !== next?.stamp) {
    showOutdated(ACTIONS);
    return;
  }
  if (!next) {
    showNoTimetable(whyNoDowntime(standing));
    return;
  }

  const asked = timetableQuestion();
  const question = questionKey(asked);
  if (lastAsked?.question !== question) {
    lastAsked = { question, answer: await post("downtime/timetable", asked) };
  }
  const { answer } = lastAsked;
  if ("needs" in answer) showNoTimetable(`${answer.needs}.`);
  else showTimetable(answer, ACTIONS, recordingNote(log));
}

/**
 * @param {string} result For the session that is shown as the next.
 * @param {string} dice
 */
function addResult(result, dice) {
  const shown = lastAsked?.answer;
  const session = shown && "next" in shown ? shown.next?.session : undefined;
  if (session) entries.results.push({ result, session, dice });
  keepEntries();
}

async function rollNext() {
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  /** @type {Timetable} */
  const answer = await post("downtime/timetable", timetableQuestion(seed));
  if (!answer.rolled) return;
  addResult(answer.rolled.result, answer.rolled.dice);
  lastAsked = { question: questionKey(timetableQuestion()), answer };
}

/**
 * Has the campaign name a log, and saves the work, whose cast the log's rows are about.
 * @returns {Promise<boolean>} False if the user chose not to save it.
 */
async function prepareLog() {
  if (standing?.log.kind === "none") {
    const path = ["campaign", entries.campaign, "log"];
    sendEdits({ role: "scenario", path, do: "set", text: standing.log.name, shape: "text" });
  }
  return saveAll();
}

async function record() {
  if (hasLogDraft()) throw new Error("Save or discard your changes to the log first.");
  if (!(await prepareLog())) return;
  const { said } = await post("downtime/record", enteredForm());
  clearEntries(entries.campaign, 0);
  keepEntries();
  fill(byId("downtime-news"), make("p", {}, said));
  byId("downtime-news").scrollIntoView({ block: "nearest" });
}

/**
 * Does what a button stands for, unless another timetable has arrived by its turn.
 * @param {() => unknown} change
 */
function act(change) {
  const seen = lastAsked;
  enqueue(async () => {
    if (lastAsked !== seen) return;
    try {
      await change();
      keepEntries();
    } finally {
      await fetchAndShow();
    }
  });
}

/** @type {import("./downtime-timetable.js").Actions} */
const ACTIONS = {
  enter: (result) => act(() => addResult(result, "")),
  roll: () => act(rollNext),
  undo: () => act(() => entries.results.pop()),
  startAgain: () => act(() => entries.results.splice(0)),
  record: () => act(record),
};

/** Saves the changes to the log, with the tab open, since that is where a mistake in them is shown. */
export function saveLog() {
  openTab("downtime");
  update();
  enqueue(saveLogDraft);
}

export function startDowntime() {
  startLog({ prepare: prepareLog, changed: refresh });
  onView(update);
  addEventListener("tabbed", update);
  // The log may have been edited in a spreadsheet meanwhile.
  addEventListener("focus", update);
  byId("to-downtime").onclick = () => openTab("downtime");
}
