// What each job asks for, and what can be done with its answer.

import { box, button, fill, make, note } from "./dom.js";
import { startPanel } from "./jobs.js";
import { latest, onView, sendEdits } from "./store.js";
import { openTab } from "./tabs.js";

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
const field = (label, input) => make("label", { className: "field" }, label, input);

/** @type {(name: string) => string} A tuning names the chart's rows without their table. */
const ruleKey = (name) =>
  latest.view?.rules.fields.some(({ key }) => key === name) ? name : `chart.${name}`;

/** @type {(changes: Record<string, number>, isBest: boolean) => HTMLElement} */
function offer(changes, isBest) {
  const edits = Object.entries(changes).map(([name, value]) => ({
    role: /** @type {const} */ ("rules"),
    path: [ruleKey(name)],
    do: "set",
    text: `${value}`,
    shape: "one",
  }));
  const said = edits.map(({ path, text }) => {
    const { fields = [], values = {} } = latest.view?.rules ?? {};
    return `${fields.find(({ key }) => key === path[0])?.label}: ${values[JSON.stringify(path)]} → ${text}`;
  });
  const apply = () => {
    sendEdits(...edits);
    openTab("figures");
  };
  return box(
    "offer",
    make("p", {}, said.join("; ")),
    button(isBest ? "Apply this edit" : "Apply", apply, { className: isBest ? "main" : "" }),
  );
}

function tuning() {
  const chart = make("input", { type: "checkbox", checked: true });
  const most = make("input", {
    type: "text",
    value: "4",
    inputMode: "numeric",
    title: "--max-change",
  });
  const list = box("free");
  /** @type {Map<string, HTMLInputElement[]>} */
  const others = new Map();
  onView(({ rules: { fields } }) => {
    const numbers = fields.filter(({ range }) => range);
    if (numbers.length === others.size && numbers.every(({ key }) => others.has(key))) return;
    others.clear();
    const line = (/** @type {import("./api.js").Field} */ { key, label }) => {
      const name = key.startsWith("chart.")
        ? label
        : `${key.split(".")[0]}: ${label.toLowerCase()}`;
      const inputs = [
        make("input", { type: "checkbox", ariaLabel: `${name} may change` }),
        make("input", { type: "text", placeholder: "0..8", ariaLabel: `Range of ${name}` }),
      ];
      others.set(key, inputs);
      return box("actions", make("label", {}, inputs[0], name), inputs[1]);
    };
    fill(list, ...numbers.map(line));
  });
  const free = () => {
    const ticked = [...others].filter(([, [tick]]) => tick.checked);
    if (!chart.checked && ticked.length === 0)
      throw new Error("Tick at least one thing that may change.");
    const named = ticked.map(
      ([key, [, range]]) =>
        key.replace(/^chart\./, "") + (range.value.trim() && `=${range.value.trim()}`),
    );
    return [...(chart.checked && named.length > 0 ? ["chart"] : []), ...named].join(",");
  };
  startPanel("tune", {
    lead: "Find the smallest change to the rules that meets every target.",
    verb: "Find the smallest edit",
    controls: box(
      "group",
      box(
        "fields",
        box("ticks", make("label", {}, chart, "The chart's base and conditions may change")),
        field("Each by at most", most),
      ),
      make(
        "details",
        {},
        make("summary", {}, "Choose single rows, or other rules"),
        note("Tick what may change, and give it a range if you like."),
        list,
      ),
    ),
    options: () => ({ free: free(), max_change: most.value === "4" ? "" : most.value }),
    offer(json) {
      if (!json?.found || json.distance === 0) return false;
      const rest = json.alternatives.map((/** @type {Record<string, number>} */ changes) =>
        offer(changes, false),
      );
      return box(
        "found",
        offer(json.changes, true),
        rest.length > 0 &&
          make("details", {}, make("summary", {}, "Others that are as small"), ...rest),
      );
    },
  });
}

export function startPanels() {
  const trials = make("input", { type: "text", placeholder: "as in the scenario" });
  const xlsx = make("input", { type: "checkbox", checked: true });
  startPanel("audit", {
    lead: "See what each row of the chart really does, and whether committing is a real choice.",
    verb: "Audit the chart",
  });
  startPanel("compare", {
    lead: "See who gains and who loses, from the starting rules (A) to these (B).",
    verb: "Compare",
  });
  startPanel("run", {
    lead: "Roll the dice for every study and campaign, and get the full report.",
    verb: "Simulate",
    controls: box(
      "fields",
      field("Trials for each setup", trials),
      box("ticks", make("label", {}, xlsx, "Make a workbook too")),
    ),
    options: () => ({ trials: trials.value, xlsx: xlsx.checked }),
  });
  tuning();
}
