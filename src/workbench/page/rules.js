// The rules as controls, and how they differ from the book's.

import { box, button, fill, make, note, part, remover } from "./dom.js";
import { labelled, stepper } from "./fields.js";
import { Form, keyOf } from "./forms.js";
import { change, edit, settled, state } from "./store.js";

/** @import {Field, View} from "./api.js" */

const HOUSE = "chart.house.";
const SECTIONS = [
  ["chart.", "The training chart"],
  [HOUSE, "House rows"],
  ["cost.", "Costs, in possibilities"],
  ["dice.", "Dice"],
  ["time.", "Time"],
  ["percentile.", "Infinite Horizons"],
];

const form = new Form(part("controls"), "rules");

/** @type {(field: Field, index: number, all: Field[]) => HTMLElement} */
function rule(field, index, all) {
  const own = form.tie([field.key], field, field.key.startsWith(HOUSE) ? "0" : "");
  const remove = () => edit({ paper: "rules", path: [field.key], do: "remove" });
  // Rules that share their help have it once.
  const shown = { ...field, help: field.help === all[index - 1]?.help ? "" : field.help };
  const element = labelled(
    shown,
    own,
    field.range ? stepper(field, own) : own.element,
    field.key.startsWith(HOUSE) ? remover(field.label, remove) : undefined,
  );
  element.classList.toggle("beside", field.range !== null);
  return Object.assign(element, { title: field.key });
}

function houseAdder() {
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
      (own) => own.dataset.path === keyOf([HOUSE + row]),
    );
    if (there) return there.focus();
    form.wanted = [HOUSE + row];
    edit({ paper: "rules", path: [HOUSE + row], do: "set", text: "0", shape: "one" });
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
  return SECTIONS.map(([start, title], index) => {
    const own = fields.filter(
      ({ key }) => key.startsWith(start) && key.startsWith(HOUSE) === (start === HOUSE),
    );
    return make(
      "details",
      { open: index === 0 },
      make("summary", {}, title),
      ...own.map(rule),
      ...(start === HOUSE ? houseAdder() : []),
    );
  });
}

async function reset() {
  await settled();
  const { start, rules } = state.work;
  change({ put: { rules: rules.name === start.name ? { ...rules, text: start.text } : start } });
}

/** @param {View} view */
function showDifferences({ rules: { differences, fields, values } }) {
  if (!differences) return;
  const line = (/** @type {{key: string, said: string}} */ { key, said }) => {
    const field = fields.find((own) => own.key === key);
    const name = key.startsWith("chart.")
      ? field?.label
      : `${SECTIONS.find(([start]) => key.startsWith(start))?.[1].split(",")[0]}: ${field?.label.toLowerCase()}`;
    return make(
      "li",
      {},
      field?.range && field.usual ? `${name}: ${field.usual} → ${values[keyOf([key])]}` : said,
    );
  };
  const old = part("differences").querySelector("details");
  const summary = `${differences.length} ${differences.length === 1 ? "rule differs" : "rules differ"} from the book`;
  const list = make(
    "details",
    { open: old?.open ?? false },
    make("summary", {}, summary),
    make("ul", {}, ...differences.map(line)),
  );
  const resetter = button("Reset", reset, {
    disabled: state.work.rules.text === state.work.start.text,
    title: "Back to the starting rules",
  });
  fill(
    part("differences"),
    differences.length > 0 ? list : make("p", {}, "As in the book. Change any number."),
    resetter,
  );
  for (const own of /** @type {NodeListOf<HTMLElement>} */ (form.root.querySelectorAll(".field"))) {
    own.classList.toggle(
      "differs",
      differences.some(({ key }) => key === own.title),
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
    view.fault,
  );
  showDifferences(view);
}
