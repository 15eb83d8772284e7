// The plan for one setup, which may be picked from the scenario.

import { post } from "./api.js";
import { box, byId, command, fill, fromHtml, make, showError } from "./dom.js";
import { control, labelled } from "./fields.js";
import { marked, showFault } from "./forms.js";
import { latest, remember, state } from "./store.js";

/** @import {Setups, View} from "./api.js" */
/** @import {Control} from "./fields.js" */

/** @type {Map<string, Control>} */
const controls = new Map();
let layout = "";
/** Counts the requests, so that a late answer cannot replace a newer one. */
let latestTurn = 0;
/** The study whose fixed keys were filled in. What is typed over them stays. */
let pickedFrom = "";

async function plan() {
  const turn = ++latestTurn;
  const width = byId("plan").clientWidth - 52;
  remember();
  byId("plan").ariaBusy = "true";
  const answer = await post("plan", { work: state.work, values: state.plan, width }).catch(
    (error) => ({ fault: error }),
  );
  if (turn !== latestTurn) return;
  byId("plan").ariaBusy = "false";
  for (const id of ["advice", "working"]) byId(id).classList.toggle("stale", Boolean(answer.fault));
  if (!showFault(byId("pair"), answer.fault) && answer.fault && !latest.view?.fault)
    showError(answer.fault);
  if (answer.fault) return;
  const text = fromHtml(answer.text);
  fill(byId("advice"), text.firstElementChild);
  fill(
    byId("working"),
    ...answer.plots.map((/** @type {string} */ svg) => make("figure", { innerHTML: svg })),
    text,
    command(answer.command),
  );
  byId("advice").dataset.plan = JSON.stringify(answer.json);
}

/** @param {Setups} study */
function picker({ name, fixed, axes }) {
  const lists = axes.map(({ choices }) =>
    make(
      "select",
      {},
      make("option", { value: "" }, "…"),
      ...choices.map(({ label }, index) => make("option", { value: `${index}` }, label)),
    ),
  );
  const pick = (/** @type {number} */ axis) => {
    const { choices } = axes[axis];
    const offered = choices.flatMap(({ values }) => Object.keys(values).map((key) => [key, ""]));
    const picked = lists[axis].value ? choices[Number(lists[axis].value)].values : {};
    Object.assign(
      state.plan,
      name === pickedFrom ? {} : fixed,
      Object.fromEntries(offered),
      picked,
    );
    pickedFrom = name;
    for (const [key, input] of controls) input.show(state.plan[key] ?? "");
    plan();
  };
  const fields = lists.map((list, axis) =>
    make(
      "label",
      { className: "field" },
      axes[axis].title,
      Object.assign(list, { onchange: () => pick(axis) }),
    ),
  );
  return (
    axes.length > 0 &&
    box("group", make("h3", {}, `Pick a setup of ${name}`), box("fields", ...fields))
  );
}

/** @param {View} view */
export function showPlan({ plan: { fields, studies } }) {
  if (byId("plan").hidden) return;
  const wanted = JSON.stringify([fields.map(({ key }) => key), studies]);
  if (wanted !== layout) {
    layout = wanted;
    const form = fields.map((field) => {
      const input = control(field, (text) => {
        state.plan[field.key] = text;
        plan();
      });
      input.show(state.plan[field.key] ?? "");
      controls.set(field.key, input);
      return Object.assign(
        labelled({ ...field, help: "" }, input, marked(input.element, [field.key])),
        { title: field.help },
      );
    });
    fill(
      byId("pair"),
      ...(studies ?? []).slice(0, 3).map(picker),
      box(
        "group",
        make("h3", {}, "The teacher, the student and the downtime"),
        box("fields", ...form),
      ),
    );
  }
  plan();
}
