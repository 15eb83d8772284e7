// The Plan tab: the advice for one setup, which is typed in or picked from the scenario.
//
// What is typed here is in no file, but the draft keeps it. Above it stands each campaign's advice.

import { post } from "./api.js";
import {
  box,
  byId,
  commandBox,
  fill,
  fromHtml,
  make,
  plotFigure,
  roomIn,
  showError,
} from "./dom.js";
import { labelled, makeControl } from "./fields.js";
import { showFault, withPath } from "./forms.js";
import { LiveAnswer } from "./live.js";
import { entry, keepEntry, latest } from "./store.js";

/** @import {Axis, Field, Setups, Values, View} from "./api.js" */
/** @import {Control} from "./fields.js" */

/** @typedef {{text: string, plots: string[], command: string, json: unknown}} Advice HTML and SVG. */

const MOST_PICKERS = 3;
const ENTRY = "plan";

const campaignAdvice = new LiveAnswer({
  name: "advice",
  root: byId("campaign-plans"),
  kinds: ["advice"],
  draw: ({ text }) => fromHtml(text),
  onFault(fault) {
    if (fault) showError(fault.message);
  },
});
byId("campaign-plans").before(campaignAdvice.status);

/** @type {Values} What is typed in each field. */
let typed = {};

/** @type {Map<string, Control>} By key. */
const controls = new Map();
/** The keys and the studies that the form was built for, as JSON. */
let builtFor = "";
/** Counts the requests, so that a late answer cannot replace a newer one. */
let latestRequest = 0;
/** The last question, as JSON. */
let lastAsked = "";
/** @type {Setups | undefined} The study whose setup was picked last. What is typed over it stays. */
let pickedStudy;

/** @param {Advice} advice */
function showAdvice({ text, plots, command, json }) {
  const passages = fromHtml(text);
  // The first passage is the answer. It moves above the form, and the others go below.
  fill(byId("advice"), passages.firstElementChild);
  fill(byId("working"), ...plots.map(plotFigure), passages, commandBox(command));
  byId("advice").dataset.plan = JSON.stringify(json);
}

async function fetchPlan() {
  keepEntry(ENTRY, typed);
  const request = { values: typed, width: roomIn("plan") };
  const question = JSON.stringify([request, latest.view.work_stamp, latest.view.check_command]);
  if (question === lastAsked) return;
  lastAsked = question;
  const thisRequest = ++latestRequest;
  byId("plan").ariaBusy = "true";
  const answer = await post("plan", request).catch((error) => ({ fault: error }));
  if (thisRequest !== latestRequest) return;
  byId("plan").ariaBusy = "false";

  const { fault } = answer;
  for (const id of ["advice", "working"]) byId(id).classList.toggle("stale", Boolean(fault));
  const standsAtField = showFault(byId("pair"), fault);
  // A fault in the work itself is shown already.
  if (!fault) showAdvice(answer);
  else if (!standsAtField && !latest.view.fault) showError(fault);
}

/**
 * The keys that any of a study's setups gives a value.
 * @param {Setups} study
 */
function keysOf({ fixed, axes }) {
  const varying = axes.flatMap(({ choices }) =>
    choices.flatMap(({ values }) => Object.keys(values)),
  );
  return [...Object.keys(fixed), ...varying];
}

/**
 * Fills the form in with one choice along a study's `axis`.
 * @param {Setups} study
 * @param {Axis} axis
 * @param {Values} picked
 */
function pick(study, axis, picked) {
  if (study.name !== pickedStudy?.name) {
    // Of another study's setup nothing may linger, in the fields or in its menus.
    for (const key of pickedStudy ? keysOf(pickedStudy) : []) typed[key] = "";
    for (const key of keysOf(study)) typed[key] = "";
    for (const menu of byId("pair").querySelectorAll("select")) {
      if (menu.dataset.study && menu.dataset.study !== study.name) menu.value = "";
    }
    Object.assign(typed, study.fixed);
  }
  pickedStudy = study;
  // What another choice along this axis filled in must not linger.
  for (const choice of axis.choices) {
    for (const key of Object.keys(choice.values)) typed[key] = study.fixed[key] ?? "";
  }
  Object.assign(typed, picked);
  for (const [key, control] of controls) control.show(typed[key] ?? "");
  fetchPlan();
}

/**
 * @param {Setups} study
 * @param {Axis} axis
 */
function axisMenu(study, axis) {
  const options = axis.choices.map(({ label }, index) =>
    make("option", { value: `${index}` }, label),
  );
  const menu = make("select", {}, make("option", { value: "" }, "…"), ...options);
  menu.dataset.study = study.name;
  menu.onchange = () => {
    const picked = menu.value ? axis.choices[Number(menu.value)].values : {};
    pick(study, axis, picked);
  };
  return make("label", { className: "field" }, axis.title, menu);
}

/** @param {Setups} study */
function setupPicker(study) {
  if (study.axes.length === 0) return undefined;
  const menus = study.axes.map((axis) => axisMenu(study, axis));
  return box("group", make("h3", {}, `Pick a setup of ${study.name}`), box("fields", ...menus));
}

/** @param {Field} field */
function planField(field) {
  const control = makeControl(field, (text) => {
    typed[field.key] = text;
    fetchPlan();
  });
  control.show(typed[field.key] ?? "");
  controls.set(field.key, control);
  withPath(control.element, [field.key]);
  // There are many fields, so their help is a tooltip.
  const element = labelled({ ...field, help: "" }, control);
  element.title = field.help;
  return element;
}

/** @param {View} view */
function showCampaignAdvice({ scenario, fault }) {
  const hasCampaign = scenario?.tables.some(({ path }) => path[0] === "campaign");
  byId("campaign-advice").hidden = !hasCampaign;
  if (fault || !hasCampaign) campaignAdvice.giveUp();
  else if (byId("plan").hidden) campaignAdvice.rest();
  else campaignAdvice.follow({}, { isAwaited: false });
}

/** @param {View} view */
export function showPlan(view) {
  showCampaignAdvice(view);
  if (byId("plan").hidden) return;
  const { fields, studies } = view.plan;
  const kept = entry(ENTRY) ?? {};
  if (JSON.stringify(kept) !== JSON.stringify(typed)) {
    typed = kept;
    builtFor = "";
  }
  const layout = JSON.stringify({ keys: fields.map(({ key }) => key), studies });
  if (layout !== builtFor) {
    builtFor = layout;
    pickedStudy = undefined;
    const pickers = (studies ?? []).slice(0, MOST_PICKERS).map(setupPicker);
    const title = make("h3", {}, "The teacher, the student and the downtime");
    fill(byId("pair"), ...pickers, box("group", title, box("fields", ...fields.map(planField))));
  }
  fetchPlan();
}
