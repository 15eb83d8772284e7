// The timetable, and the buttons that take its results.

import {
  box,
  button,
  byId,
  capitalised,
  commandBox,
  download,
  fill,
  fromHtml,
  make,
  note,
  plotFigure,
} from "./dom.js";
import { entries } from "./downtime-entries.js";

/** @import {Timetable} from "./downtime-entries.js" */

/**
 * @typedef {object} Actions What the buttons do.
 * @property {(result: string) => void} enter
 * @property {() => void} roll
 * @property {() => void} undo
 * @property {() => void} startAgain
 * @property {() => void} record
 */

/** @type {Record<string, string>} */
const RESULT_LABELS = { success: "Succeeded", outstanding: "Outstanding", failure: "Failed" };

/** What is drawn. The same is not drawn again, which would take a button from under a click. */
let shown = "";

/**
 * A button that takes only the first click of a double one, since the next session may be showing by the second.
 * @param {string} text
 * @param {() => void} act
 * @param {string} className
 */
function singleButton(text, act, className = "") {
  const made = button(text, act, { className });
  made.onclick = (event) => {
    if (event.detail <= 1) act();
  };
  return made;
}

/** @param {import("./downtime-entries.js").EnteredResult} entered */
function resultInWords({ session, dice, result }) {
  return `${capitalised(session)}: ${RESULT_LABELS[result].toLowerCase()}. ${dice}`;
}

/**
 * Fills the box of buttons, and keeps the keyboard's focus in it.
 * @param {import("./dom.js").Child[]} children
 */
function showControls(...children) {
  const controls = byId("downtime-controls");
  const focused = controls.contains(document.activeElement) && document.activeElement?.textContent;
  fill(controls, ...children);
  if (!focused) return;
  const buttons = [...controls.querySelectorAll("button")];
  const same = buttons.find(({ textContent }) => textContent === focused);
  (same ?? controls).focus({ preventScroll: true });
}

/**
 * Shows a sentence in place of a timetable.
 * @param {string} text
 */
export function showNoTimetable(text) {
  shown = "";
  showControls(text && make("p", {}, text));
  fill(byId("downtime-picture"));
  fill(byId("downtime-steps"));
}

/**
 * For results that were entered before the campaign changed.
 * @param {Actions} actions
 */
export function showOutdated(actions) {
  showNoTimetable("");
  const why =
    "The campaign, its rules or its log changed after these results were entered, " +
    "so the timetable may be another. Undo that change to go on, or start this downtime again.";
  const results = entries.results.map((entered) => make("li", {}, resultInWords(entered)));
  showControls(
    make("p", {}, why),
    make("ul", {}, ...results),
    box("actions", singleButton("Start again", actions.startAgain)),
  );
}

/**
 * @param {Timetable["next"]} next
 * @param {Actions} actions
 * @param {string} recordingNote What Record will do.
 */
function question(next, actions, recordingNote) {
  if (!next) {
    return [
      make("p", {}, make("strong", {}, "Nothing is left to roll.")),
      note(recordingNote),
      box("actions", singleButton("Record", actions.record, "main")),
    ];
  }
  const results = next.results.map((result) =>
    singleButton(RESULT_LABELS[result], () => actions.enter(result)),
  );
  return [
    make("p", {}, make("strong", {}, `Next to roll: ${next.session}. `), next.terms),
    box("actions", ...results, singleButton("Roll it", actions.roll, "main")),
  ];
}

/** @param {string} html */
function downloadPage(html) {
  const address = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  download(`downtime-${entries.adventure}.html`, address);
}

/**
 * @param {Timetable} timetable
 * @param {Actions} actions
 * @param {string} recordingNote What Record will do.
 */
export function showTimetable(timetable, actions, recordingNote) {
  const last = entries.results.at(-1);
  const wanted = JSON.stringify([timetable, last, recordingNote]);
  if (wanted === shown) return;
  shown = wanted;
  showControls(
    ...question(timetable.next, actions, recordingNote),
    last && box("last", note(resultInWords(last)), singleButton("Undo this result", actions.undo)),
  );
  fill(byId("downtime-picture"), fromHtml(timetable.remarks), plotFigure(timetable.picture));
  fill(
    byId("downtime-steps"),
    fromHtml(timetable.text),
    button("Download a page to print or send", () => downloadPage(timetable.page)),
    commandBox(timetable.command, ", once the scenario is saved"),
  );
}
