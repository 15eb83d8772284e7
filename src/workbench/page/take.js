// What can be taken away: the two files, the GM's sheet and the players' planner.

import {
  box,
  button,
  byId,
  command,
  download,
  fill,
  make,
  note,
  openTab,
  showError,
} from "./dom.js";
import { save } from "./files.js";
import { begin, follow } from "./jobs.js";
import { state, watch } from "./store.js";

/** @import {FileRole} from "./api.js" */

/** @param {FileRole} which */
export function downloadText(which) {
  const { name, text } = state.work[which];
  download(name.split("/").at(-1) ?? name, URL.createObjectURL(new Blob([text])));
}

/** @type {(which: FileRole, title: string, what: string) => HTMLElement} */
function fileCard(which, title, what) {
  const name = make("input", { type: "text", ariaLabel: `${title}: file name` });
  const said = make("p", { className: "note", role: "status" });
  let shown = "";
  watch(() => {
    const file = state.work[which];
    if (file.name !== shown) name.value = file.name;
    shown = file.name;
    said.textContent = file.text === file.read ? `Saved as ${file.name}.` : "Not saved.";
  });
  const saving = () =>
    save(which, name.value.trim().replace(/(\.toml)?$/i, ".toml")).catch(showError);
  return box(
    "card",
    make("h2", {}, title),
    note(what),
    box(
      "actions",
      name,
      button(`Save the ${which}`, saving, { className: "main" }),
      button("Download", () => downloadText(which), { ariaLabel: `Download the ${which}` }),
    ),
    said,
  );
}

/** @type {(job: string, title: string, what: string) => HTMLElement} */
function handout(job, title, what) {
  const said = box("");
  const address = `results/${job}/${job}.html`;
  const get = async (/** @type {() => void} */ use) => {
    const status = await follow(job, await begin(job), () => fill(said, note("Making it…")));
    fill(
      said,
      status.message
        ? make("p", { className: "fault" }, status.message)
        : command(status.command ?? ""),
    );
    if (status.state === "done") use();
  };
  const view = () => {
    // A browser opens a tab only at the click itself.
    const tab = window.open();
    get(() => tab?.location.replace(new URL(address, location.href))).catch((error) => {
      tab?.close();
      showError(error);
    });
  };
  watch(() => fill(said));
  const actions = box(
    "actions",
    button(
      `Download the ${job}`,
      () => get(() => download(`${job}.html`, address)).catch(showError),
      { className: "main" },
    ),
    button("Open it", view, { ariaLabel: `Open the ${job}` }),
  );
  return box("card", make("h2", {}, title), note(what), actions, said);
}

/** @param {string} folder */
export function startTaking(folder) {
  fill(
    byId("take"),
    make("p", { className: "lead" }, "Files are saved in ", make("code", {}, folder), "."),
    fileCard(
      "rules",
      "Your rules",
      "Any command takes this file with --rules. Your comments in it are kept.",
    ),
    fileCard("scenario", "The scenario", "The teachers, students, campaigns and targets."),
    handout(
      "sheet",
      "The GM's sheet",
      "These rules as a handout to print: one page for each game.",
    ),
    handout(
      "planner",
      "The players' planner",
      "One page on which players find their best session under these rules, with nothing to install.",
    ),
    box(
      "card",
      make("h2", {}, "The report, CSV files and a workbook"),
      note("A simulation makes them, and offers each to download."),
      box(
        "actions",
        button("Go to Simulate", () => openTab("run")),
      ),
    ),
  );
}
