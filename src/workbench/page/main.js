// Starts the page, and ties its parts to the draft.
//
// The server owns the draft. store.js sends it each change, and gets a view back. Each tab has a script
// that draws its part of that view, and that sends what the user changes there. No script knows a rule
// of the games.

import { post } from "./api.js";
import { byId, findAll, hideAlert, make, showAlert, showError } from "./dom.js";
import { startDowntime } from "./downtime.js";
import { startFiles } from "./files.js";
import { startPanels } from "./panels.js";
import { showPins } from "./pins.js";
import { showPlan } from "./plan.js";
import { followFigures, plotWidth, showResults } from "./results.js";
import { showRules } from "./rules.js";
import { showScenario } from "./scenario.js";
import { latest, onView, refresh, send, startStore } from "./store.js";
import { startTabs } from "./tabs.js";
import { startTakeAway } from "./take.js";
import { startTextArea } from "./text.js";

/** In pixels. For less, such as a scroll bar that comes and goes, the plots are not drawn again. */
const LEAST_RESIZE = 20;

/**
 * Without the server nothing could be kept, so nothing can be changed.
 * @param {boolean} isStopped
 */
function showStopped(isStopped) {
  for (const part of findAll(document.body, "header, main, #file-news")) part.inert = isStopped;
  if (!isStopped) {
    hideAlert();
    refresh();
    return;
  }
  const news = make("strong", {}, "The workbench has stopped. ");
  const advice =
    "Your work is kept in its folder, saved or not. " +
    "Start it again as you did before, and go on in the page that it opens.";
  showAlert(make("p", {}, news, advice));
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  const key = event.key.toLowerCase();
  // Where the text is not the draft's, or is a whole file, the browser's own undo is the one meant.
  const isOwnText =
    event.target instanceof Element && event.target.closest("#text, #answers input, dialog");
  if (key === "s") {
    event.preventDefault();
    byId("save").click();
  } else if (key === "z" && !isOwnText) {
    event.preventDefault();
    send({ do: event.shiftKey ? "redo" : "undo" });
  }
}

function redrawPlotsOnResize() {
  let drawnWidth = plotWidth();
  const observer = new ResizeObserver(() => {
    if (Math.abs(plotWidth() - drawnWidth) < LEAST_RESIZE) return;
    drawnWidth = plotWidth();
    followFigures();
  });
  observer.observe(byId("answers"));
}

async function start() {
  // The address that opened the page may work only once; this one survives a reload.
  history.replaceState(null, "", document.baseURI);
  startTabs();
  const { folder } = await post("start");
  addEventListener("stopped", () => showStopped(true));
  addEventListener("resumed", () => showStopped(false));
  await startStore(folder);

  for (const show of [showRules, showScenario, showPins, showResults, showPlan]) onView(show);
  startTextArea("rules");
  startTextArea("scenario");
  startFiles();
  startPanels();
  startDowntime();
  startTakeAway(folder);
  refresh();

  addEventListener("keydown", onShortcut);
  // An answer is worked out only while its tab is open.
  addEventListener("tabbed", () => {
    followFigures();
    showPlan(latest.view);
  });
  document.addEventListener("visibilitychange", followFigures);
  redrawPlotsOnResize();
}

// As a bare message, so that it is shown even if the server has stopped.
start().catch((error) => showError(error.message));
