// The tabs that run a job: what each says, and what it asks for. jobs.js does the rest.

import { box, fill, make } from "./dom.js";
import { startPanel } from "./jobs.js";
import { onView } from "./store.js";
import { tunePanel } from "./tune.js";

/** @import {Panel} from "./jobs.js" */

/** @returns {Panel} */
function simulatePanel() {
  const trials = make("input", { type: "text", placeholder: "as in the scenario" });
  const xlsx = make("input", { type: "checkbox", checked: true });
  return {
    lead: "Roll the dice for every study and campaign, and get the full report.",
    verb: "Simulate",
    controls: box(
      "fields",
      make("label", { className: "field" }, "Trials for each setup", trials),
      box("ticks", make("label", {}, xlsx, "Make a workbook too")),
    ),
    options: () => ({ trials: trials.value, xlsx: xlsx.checked }),
  };
}

/** @returns {Panel} */
function comparePanel() {
  const against = make("select");
  let pinsShown = "none yet";
  onView(({ pins }) => {
    if (`${pins}` === pinsShown) return;
    pinsShown = `${pins}`;
    const chosen = against.value;
    /** @type {(value: string, label: string) => HTMLElement} */
    const option = (value, label) => make("option", { value, selected: value === chosen }, label);
    const pinned = pins.map((name) => option(name, `The rules pinned as ${name}`));
    fill(
      against,
      option("start", "The starting rules"),
      option("book", "The book's rules"),
      ...pinned,
    );
  });
  return {
    lead: "See who gains and who loses, from other rules (A) to these (B).",
    verb: "Compare",
    controls: box("fields", make("label", { className: "field" }, "Compare with", against)),
    options: () => ({ against: against.value }),
  };
}

export function startPanels() {
  startPanel("audit", {
    lead: "See what each row of the chart really does, and whether committing is a real choice.",
    verb: "Audit the chart",
  });
  startPanel("compare", comparePanel());
  startPanel("run", simulatePanel());
  startPanel("tune", tunePanel());
}
