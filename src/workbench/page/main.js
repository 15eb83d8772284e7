// Starts the page, and ties its parts to the work.

import { post } from "./api.js";
import { announce, button, byId, make, showError, startTabs } from "./dom.js";
import { showFiles, startFiles } from "./files.js";
import { startPanels } from "./panels.js";
import { showPlan } from "./plan.js";
import { showResults } from "./results.js";
import { showRules } from "./rules.js";
import { showScenario } from "./scenario.js";
import {
  begin,
  change,
  heldFile,
  isPending,
  latest,
  plotWidth,
  refresh,
  state,
  watch,
} from "./store.js";
import { downloadText, startTaking } from "./take.js";

/** @import {FileRole} from "./api.js" */

const HEARTBEAT = 3000;

/** @param {FileRole} which */
function startText(which) {
  const area = /** @type {HTMLTextAreaElement} */ (byId(`${which}-text`));
  area.oninput = () => change({ type: which, text: area.value });
  watch(({ fault }) => {
    const text = state.work[which].text.replaceAll("\r\n", "\n");
    if (!isPending(which) && area.value !== text) area.value = text;
    area.parentElement?.querySelector(".fault")?.remove();
    if (fault?.paper === which)
      area.before(
        make(
          "p",
          { className: "fault" },
          `${fault.line ? `Line ${fault.line}: ` : ""}${fault.message}`,
        ),
      );
  });
}

function sayStopped() {
  const advice = `Your work is kept in this browser. Start it again with "tutelage workbench --port ${location.port}" and the same scenario to go on, or download your work now.`;
  announce(
    make(
      "p",
      {},
      make("strong", {}, "The workbench has stopped, so nothing here is up to date. "),
      advice,
    ),
    button("Download the rules", () => downloadText("rules")),
    button("Download the scenario", () => downloadText("scenario")),
  );
}

function startUndo() {
  for (const travel of /** @type {const} */ (["undo", "redo"]))
    byId(travel).onclick = () => change({ travel });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    // In the text, the browser's own undo is finer.
    if (key === "s") byId("save").click();
    else if (key === "z" && !(event.target instanceof HTMLTextAreaElement))
      change({ travel: event.shiftKey ? "redo" : "undo" });
    else return;
    event.preventDefault();
  });
}

async function start() {
  // The address that opened the page may work only once; this one survives a reload.
  history.replaceState(null, "", document.baseURI);
  startTabs();
  const { folder, opened } = await post("start");
  addEventListener("stopped", sayStopped);
  addEventListener("resumed", () => {
    announce();
    refresh();
  });
  for (const show of [showRules, showScenario, showResults, showPlan, showFiles]) watch(show);
  const rules = heldFile(opened.rules ?? opened.blank);
  begin(folder, { scenario: heldFile(opened.scenario), rules, start: rules });
  startText("rules");
  startText("scenario");
  startUndo();
  startFiles();
  startPanels();
  startTaking(folder);
  addEventListener("tabbed", () => latest.view && showPlan(latest.view));
  let width = plotWidth();
  new ResizeObserver(() => {
    if (Math.abs(plotWidth() - width) < 20) return;
    width = plotWidth();
    refresh();
  }).observe(byId("answers"));
  setInterval(() => post("job/sheet").catch(() => {}), HEARTBEAT);
}

start().catch((error) => showError(error.message));
