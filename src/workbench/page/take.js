// The Take away tab: the two files, the GM's sheet and the players' planner.

import {
  box,
  button,
  byId,
  commandBox,
  download,
  faultNote,
  fill,
  make,
  note,
  showError,
} from "./dom.js";
import { runJob } from "./jobs.js";
import { downloadText, save, saveAs, standingOf } from "./saving.js";
import { onView, send } from "./store.js";
import { openTab } from "./tabs.js";

/** @import {FileRole} from "./api.js" */

/**
 * @param {string} title
 * @param {string} description
 * @param {HTMLElement[]} parts
 */
function card(title, description, ...parts) {
  return box("card", make("h2", {}, title), note(description), ...parts);
}

/**
 * @param {FileRole} role
 * @param {string} title
 * @param {string} description
 */
function fileCard(role, title, description) {
  const status = make("p", { className: "note", role: "status" });
  const discard = button("Discard the changes", () => send({ do: "revert", role }), {
    ariaLabel: `Discard the changes to the ${role}`,
    title: "Undo brings them back",
  });
  onView(({ files }) => {
    status.textContent = standingOf(files[role]);
    discard.hidden = ["saved", "untouched"].includes(files[role].state);
  });
  const actions = box(
    "actions",
    button(`Save the ${role}`, () => save(role), { className: "main" }),
    button("Save as…", () => saveAs(role), { ariaLabel: `Save the ${role} under another name` }),
    button("Download", () => downloadText(role), { ariaLabel: `Download the ${role}` }),
    discard,
  );
  return card(title, description, actions, status);
}

/**
 * @param {"sheet" | "planner"} job
 * @param {string} title
 * @param {string} description
 */
function handoutCard(job, title, description) {
  const address = `results/${job}/${job}.html`;
  const status = make("div");
  let madeFor = "";
  onView(({ work_stamp }) => {
    if (work_stamp !== madeFor) fill(status);
    madeFor = work_stamp;
  });

  /** @returns {Promise<boolean>} Whether it is at its `address` now. */
  async function makeHandout() {
    fill(status, note("Making it…"));
    try {
      const { state, message, command = "" } = await runJob(job);
      fill(status, message ? faultNote(message) : commandBox(command));
      return state === "done";
    } catch (error) {
      fill(status);
      showError(error);
      return false;
    }
  }

  async function downloadHandout() {
    if (await makeHandout()) download(`${job}.html`, address);
  }

  async function openHandout() {
    // A browser opens a tab only at the click itself.
    const tab = window.open();
    if (await makeHandout()) tab?.location.replace(new URL(address, location.href));
    else tab?.close();
  }

  const actions = box(
    "actions",
    button(`Download the ${job}`, downloadHandout, { className: "main" }),
    button("Open it", openHandout, { ariaLabel: `Open the ${job}` }),
  );
  return card(title, description, actions, status);
}

/** @param {string} folder */
export function startTakeAway(folder) {
  const toSimulate = button("Go to Simulate", () => openTab("run"));
  fill(
    byId("take"),
    make("p", { className: "lead" }, "Files are saved in ", make("code", {}, folder), "."),
    fileCard("rules", "Your rules", "Your chart, costs and dice. Comments in the file are kept."),
    fileCard("scenario", "The scenario", "The teachers, students, campaigns and targets."),
    handoutCard(
      "sheet",
      "The GM's sheet",
      "These rules as a handout to print: one page for each game.",
    ),
    handoutCard(
      "planner",
      "The players' planner",
      "One page on which players find their best session under these rules, with nothing to install.",
    ),
    card(
      "The report, CSV files and a workbook",
      "A simulation makes them, and offers each to download.",
      box("actions", toSimulate),
    ),
  );
}
