// The rules as controls, and how they differ from the book's.

import { box, button, byId, fill, make, note, removeButton } from "./dom.js";
import { labelled, stepper } from "./fields.js";
import { Form, pathKey } from "./forms.js";
import { latest, send, sendEdits } from "./store.js";

/** @import {Field, View} from "./api.js" */

const HOUSE = "chart.house.";
const SECTIONS = [
  { start: "chart.", title: "The training chart" },
  { start: HOUSE, title: "House rows" },
  { start: "cost.", title: "Costs, in possibilities" },
  { start: "dice.", title: "Dice" },
  { start: "time.", title: "Time" },
  { start: "percentile.", title: "Infinite Horizons" },
];

const form = new Form(byId("controls"), "rules");

/** @type {(field: Field, index: number, all: Field[]) => HTMLElement} */
function rule(field, index, all) {
  const input = form.bind([field.key], field, field.key.startsWith(HOUSE) ? "0" : "");
  const remove = () => sendEdits({ role: "rules", path: [field.key], do: "remove" });
  // Rules that share their help have it once.
  const shown = { ...field, help: field.help === all[index - 1]?.help ? "" : field.help };
  const element = labelled(shown, input, {
    wrapper: field.range ? stepper(field, input) : undefined,
    after: field.key.startsWith(HOUSE) ? removeButton(field.label, remove) : undefined,
  });
  element.classList.toggle("beside", field.range !== null);
  return Object.assign(element, { title: field.key });
}

function houseRowForm() {
  const name = make("input", {
    type: "text",
    ariaLabel: "A new house row's name",
    placeholder: "good manual",
  });
  const add = () => {
    const row = name.value
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("_");
    if (!row) return name.focus();
    const there = [...form.root.querySelectorAll("input")].find(
      (input) => input.dataset.path === pathKey([HOUSE + row]),
    );
    if (there) return there.focus();
    form.focusNext = [HOUSE + row];
    sendEdits({ role: "rules", path: [HOUSE + row], do: "set", text: "0", shape: "one" });
  };
  name.onkeydown = ({ key }) => void (key === "Enter" && add());
  return [
    note(
      "A row of your own. It counts where a study, a row or a plan of the scenario says that it applies.",
    ),
    box("actions", name, button("Add a row", add)),
  ];
}

/** @param {Field[]} fields */
function sections(fields) {
  return SECTIONS.map(({ start, title }, index) => {
    const inSection = fields.filter(
      ({ key }) => key.startsWith(start) && key.startsWith(HOUSE) === (start === HOUSE),
    );
    return make(
      "details",
      { open: index === 0 },
      make("summary", {}, title),
      ...inSection.map(rule),
      ...(start === HOUSE ? houseRowForm() : []),
    );
  });
}

/** @type {(field: Field) => string} Outside the chart, a rule's label needs its section's title. */
function fullName({ key, label }) {
  if (key.startsWith("chart.")) return label;
  const section = SECTIONS.find(({ start }) => key.startsWith(start));
  return `${section?.title.split(",")[0]}: ${label.toLowerCase()}`;
}

/** @param {View} view */
function showDifferences({ rules: { differences, fields, values } }) {
  if (!differences) return;
  const line = (/** @type {{key: string, said: string}} */ { key, said }) => {
    const field = fields.find((candidate) => candidate.key === key);
    if (!field?.range || !field.usual) return make("li", {}, said);
    return make("li", {}, `${fullName(field)}: ${field.usual} → ${values[pathKey([key])]}`);
  };
  const old = byId("differences").querySelector("details");
  const summary = `${differences.length} ${differences.length === 1 ? "rule differs" : "rules differ"} from the book`;
  const list = make(
    "details",
    { open: old?.open ?? false },
    make("summary", {}, summary),
    make("ul", {}, ...differences.map(line)),
  );
  const resetter = button("Reset", () => send({ do: "reset" }), {
    disabled: latest.view.is_at_start,
    title: "Back to the starting rules",
  });
  fill(
    byId("differences"),
    differences.length > 0 ? list : make("p", {}, "As in the book. Change any number."),
    resetter,
  );
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (
    form.root.querySelectorAll(".field")
  )) {
    element.classList.toggle(
      "differs",
      differences.some(({ key }) => key === element.title),
    );
  }
}

/** @param {View} view */
export function showRules(view) {
  const { fields, values } = view.rules;
  form.show(
    fields.map(({ key }) => key),
    () => sections(fields),
    values,
  );
  showDifferences(view);
}
