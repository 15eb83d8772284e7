// The Tune tab: the choice of which rules may change, and buttons that apply the edits found.

import { box, button, fill, folded, make, note } from "./dom.js";
import { pathKey } from "./forms.js";
import { latest, onView, sendEdits } from "./store.js";
import { openTab } from "./tabs.js";

/** @import {Edit, Field, View} from "./api.js" */
/** @import {Panel} from "./jobs.js" */

/** @typedef {Record<string, number>} Changes The new value of each rule that an edit changes. */

/**
 * @typedef {object} Tuning The part of `tutelage tune --json` that is used here.
 * @property {boolean} found
 * @property {number} distance 0 if the targets are met already.
 * @property {Changes} changes
 * @property {Changes[]} alternatives
 */

const USUAL_MAX_CHANGE = "4";
const USUAL_BUDGET = "60";

/**
 * A tuning names the chart's rows without their table.
 * @param {string} name
 */
function ruleKey(name) {
  const isKey = latest.view?.rules.fields.some(({ key }) => key === name);
  return isKey ? name : `chart.${name}`;
}

/**
 * Such as "Base difficulty: 8 → 7".
 * @param {{key: string, value: number}} change
 */
function changeText({ key, value }) {
  const rules = latest.view?.rules;
  const label = rules?.fields.find((field) => field.key === key)?.full_label;
  return `${label}: ${rules?.values[pathKey([key])]} → ${value}`;
}

/**
 * One edit in words, with a button that makes it.
 * @param {Changes} changes
 * @param {string} buttonText
 * @param {Partial<HTMLButtonElement>} [buttonProperties]
 */
function editOffer(changes, buttonText, buttonProperties) {
  const byKey = Object.entries(changes).map(([name, value]) => ({ key: ruleKey(name), value }));

  function apply() {
    /** @type {(change: {key: string, value: number}) => Edit} */
    const edit = ({ key, value }) => ({
      role: "rules",
      path: [key],
      do: "set",
      text: `${value}`,
      shape: "one",
    });
    sendEdits(...byKey.map(edit));
    openTab("figures");
  }
  const text = make("p", {}, byKey.map(changeText).join("; "));
  return box("offer", text, button(buttonText, apply, buttonProperties));
}

/** @param {Tuning | undefined} tuning */
function offer(tuning) {
  if (!tuning?.found || tuning.distance === 0) return undefined;
  const best = editOffer(tuning.changes, "Apply this edit", { className: "main" });
  const others = tuning.alternatives.map((changes) => editOffer(changes, "Apply"));
  return box("found", best, others.length > 0 && folded("Others that are as small", ...others));
}

/**
 * The rules that are numbers, and that bear on a study or a campaign of the scenario.
 * @param {View} view
 */
function tunableRules({ rules, scenario }) {
  const numbers = rules.fields.filter(({ range }) => range);
  if (!scenario?.studies.length) return numbers;
  const kinds = new Set(scenario.studies.map(({ path: [kind] }) => kind));
  const keys = [...kinds].flatMap((kind) => scenario.fields[kind].keys.map(({ key }) => key));
  return numbers.filter(({ key }) => keys.includes(key));
}

/** A line for each rule that is a number, with a tick box that frees it and a box for its range. */
class FreeRules {
  element = box("free");
  /** @type {Map<string, {tick: HTMLInputElement, range: HTMLInputElement}>} By key. */
  #lines = new Map();

  /** @param {Field[]} numbers While they are the same rules, what was ticked stays. */
  show(numbers) {
    const isSame =
      numbers.length === this.#lines.size && numbers.every(({ key }) => this.#lines.has(key));
    if (isSame) return;
    this.#lines.clear();
    fill(this.element, ...numbers.map((field) => this.#addLine(field)));
  }

  /** @param {Field} field */
  #addLine({ key, full_label: name }) {
    const tick = make("input", { type: "checkbox", ariaLabel: `${name} may change` });
    const range = make("input", {
      type: "text",
      placeholder: "0..8",
      ariaLabel: `Range of ${name}`,
    });
    this.#lines.set(key, { tick, range });
    return box("actions", make("label", {}, tick, name), range);
  }

  /** Each as `--free` takes it, such as "base" or "base=0..8". */
  ticked() {
    const items = [];
    for (const [key, { tick, range }] of this.#lines) {
      if (!tick.checked) continue;
      const name = key.replace(/^chart\./, "");
      const bounds = range.value.trim();
      items.push(bounds ? `${name}=${bounds}` : name);
    }
    return items;
  }
}

/**
 * The value of `--free`. It is empty for the chart alone, which is the default.
 * @param {boolean} isChartFree
 * @param {string[]} ticked
 */
function freeFlag(isChartFree, ticked) {
  if (ticked.length > 0) return (isChartFree ? ["chart", ...ticked] : ticked).join(",");
  if (isChartFree) return "";
  throw new Error("Tick at least one thing that may change.");
}

/** @returns {Panel} */
export function tunePanel() {
  const chart = make("input", { type: "checkbox", checked: true });
  const maxChange = make("input", {
    type: "text",
    value: USUAL_MAX_CHANGE,
    inputMode: "numeric",
  });
  const budget = make("input", {
    type: "text",
    value: USUAL_BUDGET,
    inputMode: "numeric",
  });
  const freeRules = new FreeRules();

  const wholeChart = box(
    "ticks",
    make("label", {}, chart, "The chart's base and conditions may change"),
  );
  const budgetField = make("label", { className: "field" }, "Most seconds to search", budget);
  const limits = box(
    "fields",
    make("label", { className: "field" }, "The largest change to each", maxChange),
    budgetField,
  );
  const singleRules = folded(
    "Choose single rows, or other rules",
    note("Tick what may change, and give it a range if you like."),
    freeRules.element,
  );
  onView((view) => {
    if (!view.scenario) return;
    const tunable = tunableRules(view);
    freeRules.show(tunable);
    const hasChart = tunable.some(({ key }) => key.startsWith("chart."));
    // Without the chart, nothing is free until a rule is ticked.
    if (!hasChart && !wholeChart.hidden) singleRules.open = true;
    wholeChart.hidden = !hasChart;
    budgetField.hidden = !view.scenario.studies.some(({ path: [kind] }) => kind === "campaign");
  });
  return {
    lead: "Find the smallest change to the rules that meets every target.",
    verb: "Find the smallest edit",
    controls: box("group", wholeChart, singleRules, limits),
    options: () => ({
      free: freeFlag(chart.checked && !wholeChart.hidden, freeRules.ticked()),
      // The default stays out of the command that is shown.
      max_change: maxChange.value === USUAL_MAX_CHANGE ? "" : maxChange.value,
      budget: budget.value === USUAL_BUDGET ? "" : budget.value,
    }),
    offer,
  };
}
