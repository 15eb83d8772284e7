// The page's header: which files are open, whether they are saved, and what has happened to them outside.

import { post } from "./api.js";
import { box, button, byId, fill, folded, make, showError } from "./dom.js";
import { saveLog } from "./downtime.js";
import { isLogUnsaved } from "./downtime-log.js";
import { differenceList, FILE_ROLES, save, saveAll, saveAs, standingOf } from "./saving.js";
import { latest, onView, redraw, send } from "./store.js";

/** @import {FileChoice, FileRole, View} from "./api.js" */

/** The lists of files to open. The first option of each is the file that is open. */
const menus = {
  scenario: /** @type {HTMLSelectElement} */ (byId("scenarios")),
  rules: /** @type {HTMLSelectElement} */ (byId("rule-files")),
};

/** @type {{rosters: string[]}} What the folder held when it was last listed. */
export const folderListing = { rosters: [] };

/** As JSON: the lists' contents, the view's part in those, and the news. */
let listed = "";
let listedFor = "";
let newsShown = "";

/**
 * @param {FileChoice} choice
 * @param {string} label
 */
function fileOption(choice, label) {
  return make("option", { value: JSON.stringify(choice) }, label);
}

/**
 * @param {string} heading
 * @param {{name: string, label: string}[]} files
 * @param {(name: string) => FileChoice} choiceOf
 */
function optionGroup(heading, files, choiceOf) {
  if (files.length === 0) return undefined;
  const options = files.map(({ name, label }) => fileOption(choiceOf(name), label));
  return make("optgroup", { label: heading }, ...options);
}

async function fillMenus() {
  const files = await post("files");
  // A list that is open would close.
  if (JSON.stringify(files) === listed) return;
  listed = JSON.stringify(files);
  for (const role of FILE_ROLES) {
    fill(
      menus[role],
      make("option", { value: "" }),
      fileOption("new", role === "rules" ? "The book's rules" : "A new scenario"),
      optionGroup("With changes that are not saved", files[role].unsaved, (file) => ({ file })),
      optionGroup("In this folder", files[role].file, (file) => ({ file })),
      optionGroup("Shipped with Tutelage", files[role].shipped, (shipped) => ({ shipped })),
    );
  }
  folderListing.rosters = files.rosters;
  redraw();
}

/** @param {View} view */
function savedStatus({ files, set_aside }) {
  const needsSaving = isLogUnsaved() || FILE_ROLES.some((role) => files[role].needs_saving);
  const status = needsSaving ? "Not saved" : "Saved";
  if (set_aside.length === 0) return status;
  const others = set_aside.length === 1 ? set_aside[0] : `${set_aside.length} other files`;
  return `${status}; unsaved changes in ${others}`;
}

/**
 * For a file that is not as the workbench left it.
 * @param {FileRole} role
 * @param {View} view
 */
function fileNews(role, { files }) {
  const file = files[role];
  if (!["missing", "differs", "unreadable"].includes(file.state)) return undefined;
  const keepOurs = file.state === "differs" ? "Replace the file" : "Put it back";
  return box(
    "news",
    make("p", {}, standingOf(file)),
    file.state !== "unreadable" && button(keepOurs, () => save(role)),
    button("Save under another name", () => saveAs(role)),
    file.differences && button("Take the file's", () => send({ do: "revert", role })),
    file.differences && differenceList(file.differences),
  );
}

/** @param {View} view */
function showNews(view) {
  const { files, followed, store_error } = view;
  const states = FILE_ROLES.map((role) => ({ ...files[role], text: "" }));
  const wanted = JSON.stringify([states, followed, store_error]);
  if (wanted === newsShown) return;
  newsShown = wanted;
  fill(
    byId("file-news"),
    ...FILE_ROLES.map((role) => fileNews(role, view)),
    followed &&
      box(
        "news",
        make(
          "p",
          {},
          `${followed.name} was changed outside the workbench, and is shown as it is now. Undo brings back what was here.`,
        ),
        folded("What differs", differenceList(followed.differences, "Only here before")),
      ),
    store_error &&
      box(
        "news",
        make("p", {}, `Unsaved work will be lost when the workbench stops. ${store_error}.`),
      ),
  );
}

/** @param {View} view */
function showFiles(view) {
  for (const role of FILE_ROLES) {
    const current = menus[role].options[0];
    if (current) current.textContent = view.files[role].name;
    if (document.activeElement !== menus[role]) menus[role].value = "";
  }
  byId("saved").textContent = savedStatus(view);
  byId("undo").toggleAttribute("disabled", !view.can_undo);
  byId("redo").toggleAttribute("disabled", !view.can_redo);
  showNews(view);

  const standings = FILE_ROLES.map((role) => [view.files[role].name, view.files[role].state]);
  const wanted = JSON.stringify([standings, view.set_aside, Object.keys(view.rosters)]);
  if (wanted !== listedFor) fillMenus().catch(showError);
  listedFor = wanted;
}

export function startFiles() {
  for (const role of FILE_ROLES) {
    const menu = menus[role];
    menu.onchange = () => {
      if (menu.value) send({ do: "open", role, choice: JSON.parse(menu.value) });
    };
    menu.onblur = () => showFiles(latest.view);
  }
  byId("undo").onclick = () => send({ do: "undo" });
  byId("redo").onclick = () => send({ do: "redo" });
  byId("save").onclick = async () => {
    if ((await saveAll()) && isLogUnsaved()) saveLog();
  };
  addEventListener("focus", () => fillMenus().catch(showError));
  onView(showFiles);
}
