// The Rules tab: a control for each rule, in folding sections, under a list of those that differ
// from the book's.

import { box, button, byId, fill, findAll, folded, make, note, removeButton } from "./dom.js";
import { labelled, stepper } from "./fields.js";
import { Form, pathKey } from "./forms.js";
import { latest, send } from "./store.js";

/** @import {Difference, Field, View} from "./api.js" */

const HOUSE_PREFIX = "chart.house.";
const BONUS_CHART = "dice.bonus";
const SECTIONS = [
  { prefix: "chart.", title: "The training chart" },
  { prefix: HOUSE_PREFIX, title: "House rows" },
  { prefix: "cost.", title: "Costs, in possibilities" },
  { prefix: "dice.", title: "Dice" },
  { prefix: "time.", title: "Time" },
  { prefix: "percentile.", title: "Infinite Horizons" },
];

const form = new Form(byId("controls"), "rules");
const bonusesByTotal = make("div", { className: "bonuses" });

/** @param {number[]} bonuses For the die totals from 1. */
function showBonuses(bonuses) {
  const cells = bonuses.map((bonus, index) =>
    make("span", {}, make("small", {}, `${index + 1}`), bonus > 0 ? `+${bonus}` : `${bonus}`),
  );
  fill(bonusesByTotal, note("Each die total, with its bonus below it:"), ...cells);
}

/**
 * A house row's key starts as the chart's keys do, so it is the last match that counts.
 * @param {string} key
 */
function sectionOf(key) {
  return SECTIONS.findLast(({ prefix }) => key.startsWith(prefix));
}

/**
 * @param {Field} field
 * @param {Field | undefined} previous The one above it. Rules that share their help have it once.
 */
function ruleField(field, previous) {
  const path = [field.key];
  const isHouseRow = field.key.startsWith(HOUSE_PREFIX);
  // A house row has no value to fall back on, and would vanish without its key.
  const control = form.bind(path, field, isHouseRow ? "0" : "");
  const help = field.help === previous?.help ? "" : field.help;
  const wrapper = field.range ? stepper(field, control) : undefined;
  const after = isHouseRow
    ? removeButton(field.label, () => form.remove(field.label, path))
    : undefined;
  const element = labelled({ ...field, help }, control, { wrapper, after });
  element.classList.toggle("beside", field.range !== null);
  element.title = field.key;
  if (field.key === BONUS_CHART) element.append(bonusesByTotal);
  return element;
}

/** @param {HTMLInputElement} nameInput */
function addHouseRow(nameInput) {
  const words = nameInput.value.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  if (!words) {
    nameInput.focus();
    return;
  }
  const path = [HOUSE_PREFIX + words.join("_")];
  const existing = findAll(form.root, "input").find(
    (input) => input.dataset.path === pathKey(path),
  );
  if (existing) {
    existing.focus();
    return;
  }
  form.add(path, { role: "rules", path, do: "set", text: "0", shape: "one" });
}

function newHouseRowForm() {
  const nameInput = make("input", {
    type: "text",
    ariaLabel: "A new house row's name",
    placeholder: "good manual",
  });
  nameInput.onkeydown = ({ key }) => {
    if (key === "Enter") addHouseRow(nameInput);
  };
  const hint = note(
    "A row of your own. " +
      "It counts where a study, a row or a plan of the scenario says that it applies.",
  );
  const add = button("Add a row", () => addHouseRow(nameInput));
  return [hint, box("actions", nameInput, add)];
}

/** @param {Field[]} fields */
function build(fields) {
  return SECTIONS.map((section) => {
    const inSection = fields.filter(({ key }) => sectionOf(key) === section);
    const controls = inSection.map((field, index) => ruleField(field, inSection[index - 1]));
    const element = folded(section.title, ...controls);
    element.open = section === SECTIONS[0];
    if (section.prefix === HOUSE_PREFIX) element.append(...newHouseRowForm());
    return element;
  });
}

/**
 * A number is told in the form's own words, and anything else in the server's.
 * @param {Difference} difference
 * @param {View["rules"]} rules
 */
function differenceText({ key, said }, { fields, values }) {
  const field = fields.find((candidate) => candidate.key === key);
  if (!field?.range || !field.usual) return said;
  return `${field.full_label}: ${field.usual} → ${values[pathKey([key])]}`;
}

/**
 * @param {Difference[]} differences
 * @param {View["rules"]} rules
 */
function differenceList(differences, rules) {
  const count = differences.length;
  if (count === 0) return make("p", {}, "As in the book. Change any number.");
  const summary = `${count} ${count === 1 ? "rule differs" : "rules differ"} from the book`;
  const items = differences.map((difference) => make("li", {}, differenceText(difference, rules)));
  const list = folded(summary, make("ul", {}, ...items));
  list.open = byId("differences").querySelector("details")?.open ?? false;
  return list;
}

/** @param {View["rules"]} rules */
function showDifferences(rules) {
  const { differences } = rules;
  if (!differences) return;
  const reset = button("Reset", () => send({ do: "reset" }), {
    disabled: latest.view.is_at_start,
    title: "Back to the starting rules",
  });
  fill(byId("differences"), differenceList(differences, rules), reset);
  const differingKeys = differences.map(({ key }) => key);
  for (const field of findAll(form.root, ".field")) {
    field.classList.toggle("differs", differingKeys.includes(field.title));
  }
}

/** @param {View} view */
export function showRules({ rules }) {
  const keys = rules.fields.map(({ key }) => key);
  form.show(keys, () => build(rules.fields), rules.values);
  showBonuses(rules.bonuses);
  showDifferences(rules);
}
