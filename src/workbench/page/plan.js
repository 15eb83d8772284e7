// The plan for one setup, which may be picked from the scenario.

import { post } from "./api.js";
import { box, command, complain, drawn, fill, make, part } from "./dom.js";
import { control, labelled } from "./fields.js";
import { marked, showFault } from "./forms.js";
import { latest, remember, state } from "./store.js";

/** @import {Setups, View} from "./api.js" */
/** @import {Control} from "./fields.js" */

/** @type {Map<string, Control>} */
const controls = new Map();
let layout = "";
let asked = 0;
/** The study whose fixed keys were filled in. What is typed over them stays. */
let pickedFrom = "";

async function plan() {
  const [own, width] = [++asked, part("plan").clientWidth - 52];
  remember();
  part("plan").ariaBusy = "true";
  const answer = await post("plan", { work: state.work, values: state.plan, width }).catch(
    (error) => ({ fault: error }),
  );
  if (own !== asked) return;
  part("plan").ariaBusy = "false";
  for (const id of ["advice", "working"]) part(id).classList.toggle("stale", Boolean(answer.fault));
  if (!showFault(part("pair"), answer.fault) && answer.fault && !latest.view?.fault)
    complain(answer.fault);
  if (answer.fault) return;
  const text = drawn(answer.text);
  fill(part("advice"), text.firstElementChild);
  fill(
    part("working"),
    ...answer.plots.map((/** @type {string} */ svg) => make("figure", { innerHTML: svg })),
    text,
    command(answer.command),
  );
  part("advice").dataset.plan = JSON.stringify(answer.json);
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
    for (const [key, own] of controls) own.show(state.plan[key] ?? "");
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
  if (part("plan").hidden) return;
  const wanted = JSON.stringify([fields.map(({ key }) => key), studies]);
  if (wanted !== layout) {
    layout = wanted;
    const own = fields.map((field) => {
      const own = control(field, (text) => {
        state.plan[field.key] = text;
        plan();
      });
      own.show(state.plan[field.key] ?? "");
      controls.set(field.key, own);
      return Object.assign(
        labelled({ ...field, help: "" }, own, marked(own.element, [field.key])),
        { title: field.help },
      );
    });
    fill(
      part("pair"),
      ...(studies ?? []).slice(0, 3).map(picker),
      box(
        "group",
        make("h3", {}, "The teacher, the student and the downtime"),
        box("fields", ...own),
      ),
    );
  }
  plan();
}
