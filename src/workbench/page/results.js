// The Figures tab: the targets, the studies and the campaigns, which follow every change.
//
// The server draws the tables and the plots, with the starting rules and any pinned ones beside the
// rules as they are now. While the work has a fault, the last figures stay, marked as out of date.

import {
  box,
  button,
  byId,
  commandBox,
  fill,
  findAll,
  fromHtml,
  make,
  note,
  onceButton,
  plotFigure,
  roomIn,
} from "./dom.js";
import { LiveAnswer } from "./live.js";
import { currentFault, latest, redraw, sendEdits } from "./store.js";
import { openTab } from "./tabs.js";

/** @import {Fault, View} from "./api.js" */
/** @import {Part} from "./live.js" */

/** In pixels. */
const GAP_BETWEEN_PLOTS = 16;
const ROOM_FOR_TWO_PLOTS = 820;
/** Of a plot that is shrunk to fit. */
const SMALLEST_SCALE = 0.8;

/** @type {Record<string, string>} For each study, the column that its plots go by. */
const plotBy = {};

/** @type {Record<string, (part: Part) => HTMLElement>} In the order in which they stand. */
const DRAW = {
  targets: targetsPart,
  study: studyPart,
  campaign: campaignPart,
  remarks: ({ text }) => fromHtml(text),
};

const figures = new LiveAnswer({
  name: "figures",
  root: byId("live"),
  kinds: Object.keys(DRAW),
  draw: (part) => DRAW[part.kind](part),
  onFault(fault) {
    if (JSON.stringify(fault) === JSON.stringify(latest.figuresFault)) return;
    latest.figuresFault = fault;
    redraw();
  },
});
byId("live").before(figures.status);

/** Two plots stand side by side where there is room. */
export function plotWidth() {
  const room = roomIn("answers");
  return Math.floor(room >= ROOM_FOR_TWO_PLOTS ? (room - GAP_BETWEEN_PLOTS) / 2 : room);
}

/** The work that the plots were last asked for, and their width. */
let lastAsked = { stamp: "", width: 0 };

/** Another width has every figure worked out again, so a campaign keeps its plots while they can be read. */
function widthToAsk() {
  const { work_stamp: stamp } = latest.view;
  const isLegible = roomIn("answers") >= lastAsked.width * SMALLEST_SCALE;
  const mayStay = stamp === lastAsked.stamp && countOf(latest.view).campaign > 0 && isLegible;
  if (!mayStay) lastAsked = { stamp, width: plotWidth() };
  return lastAsked.width;
}

/**
 * How many parts of each kind the scenario has figures for.
 * @param {View} view
 */
function countOf({ scenario }) {
  const all = scenario?.studies ?? [];
  const campaign = all.filter(({ path: [kind] }) => kind === "campaign").length;
  return { study: all.length - campaign, campaign };
}

/** A proviso for when a command would not find what is on screen. */
export function onceSaved() {
  return latest.view.files.scenario.state === "saved" ? "" : ", once the scenario is saved";
}

/** @param {Part} study */
function plotByMenu({ name, choices, by }) {
  /** @param {{column: string, title: string}} choice */
  const option = ({ column, title }) =>
    make("option", { value: column, selected: column === by }, title);
  const menu = make("select", { ariaLabel: `Plot ${name} by` }, ...choices.map(option));
  menu.onchange = () => {
    plotBy[name] = menu.value;
    followFigures();
  };
  return make("label", { className: "by" }, "Plot by ", menu);
}

/** @param {Part} study */
function studyPart(study) {
  return box(
    "study",
    fromHtml(study.table),
    study.answer && make("p", {}, study.answer),
    study.choices.length > 1 && plotByMenu(study),
    box("plots", ...study.plots.map(plotFigure)),
  );
}

/** @param {Part} campaign */
function campaignPart({ table, text, plots }) {
  return box(
    "study campaign",
    table && fromHtml(table),
    box("plots", ...plots.map(plotFigure)),
    fromHtml(text),
  );
}

/** @param {Part} targets */
function targetsPart({ table, waiting, summary, json }) {
  byId("live").dataset.targets = JSON.stringify(json);
  if (!table && waiting === 0) {
    return note(
      "The scenario has no targets. Add some under Scenario, to say what you want of the rules.",
    );
  }
  // After a colon, the summary names the targets that are missed, as the table does.
  const verdict = summary.split(":")[0].replace(/\.$/, "");
  const onCampaigns = waiting === 1 ? "One target is" : `${waiting} targets are`;
  const heading = waiting > 0 ? `${onCampaigns} still to be judged` : verdict;
  return box("targets", make("h2", {}, heading), table && fromHtml(table));
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} line From 1.
 */
function selectLine(area, line) {
  const linesSoFar = area.value.split("\n").slice(0, line);
  const end = linesSoFar.join("\n").length;
  const start = end - (linesSoFar.at(-1)?.length ?? 0);
  area.focus();
  area.setSelectionRange(start, end);
}

/**
 * Goes to the fault's field, or to its line in the text if it has none.
 * @param {Fault} fault
 */
function goToFault({ role = "scenario", line }) {
  const [field] = findAll(byId(role), "[aria-invalid]");
  if (field) {
    openTab(role);
    field.scrollIntoView({ block: "center" });
    field.focus();
  } else {
    openTab("text");
    selectLine(/** @type {HTMLTextAreaElement} */ (byId(`${role}-text`)), line ?? 1);
  }
}

/** @param {Fault} fault */
function showFaultBanner(fault) {
  const path = fault.missing_skill?.list;
  fill(
    byId("fault"),
    make("p", {}, make("strong", {}, "The figures are out of date. "), fault.message),
    path &&
      onceButton("Add the missing skills", () =>
        sendEdits({ role: "scenario", path, do: "add-missing-skills" }),
      ),
    button("Show me", () => goToFault(fault)),
  );
}

/** They are worked out only while they can be seen, since a campaign's take a while. */
export function followFigures() {
  // Whether a mistake that they showed is mended, only they can tell.
  const isWanted = (!byId("figures").hidden && !document.hidden) || latest.figuresFault;
  if (latest.view.fault) figures.giveUp();
  else if (isWanted) figures.follow({ by: plotBy, width: widthToAsk() });
  else figures.rest();
}

/** @param {View} view */
export function showResults(view) {
  const fault = currentFault();
  byId("fault").hidden = !fault;
  if (fault) showFaultBanner(fault);
  if (!view.fault) figures.dropBeyond(countOf(view));
  const hasTargets = view.scenario?.tables.some(({ path }) => path[0] === "target");
  fill(byId("live-command"), hasTargets && commandBox(view.check_command, onceSaved()));
  followFigures();
}
