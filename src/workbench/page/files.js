// Opening scenarios and rules, and saving them.

import { post } from "./api.js";
import { ask, byId, fill, make, showError } from "./dom.js";
import { change, heldFile, isChanged, refresh, settled, state } from "./store.js";

/** @import {FileRole} from "./api.js" */
/** @import {Work} from "./store.js" */

/** @type {Record<FileRole, HTMLSelectElement>} */
const lists = {
  scenario: /** @type {HTMLSelectElement} */ (byId("scenarios")),
  rules: /** @type {HTMLSelectElement} */ (byId("rule-files")),
};
const FILE_ROLES = /** @type {FileRole[]} */ (["scenario", "rules"]);

/** @type {(which: FileRole) => boolean} */
function isUnsaved(which) {
  const file = state.work[which];
  return (
    isChanged(file) ||
    (which === "rules" && file.read === null && file.text !== state.work.start.text)
  );
}

/** @type {(which: FileRole, chosen: unknown) => Promise<Partial<Work>>} */
async function fetchFiles(which, chosen) {
  if (which === "rules") {
    const asked =
      chosen === "new" ? post("open-book", state.work.scenario) : post("open-rules", chosen);
    return { rules: heldFile(await asked) };
  }
  const { scenario, rules } = await post("open", chosen);
  return {
    scenario: heldFile(scenario),
    ...(rules && { rules: heldFile(rules), start: heldFile(rules) }),
  };
}

/** A file that was changed elsewhere, and not here, is taken as it is now. */
async function catchUp() {
  for (const which of FILE_ROLES) {
    await settled();
    const file = state.work[which];
    if (file.read === null || isChanged(file)) continue;
    const there = await fetchFiles(which, { file: file.name }).then(
      (work) => work[which],
      () => undefined,
    );
    const isUntouched = state.work[which] === file && state.queue.length === 0;
    if (there && isUntouched && there.text.replaceAll("\r", "") !== file.text.replaceAll("\r", ""))
      change({ put: { [which]: there } });
  }
  await listFiles();
}

async function listFiles() {
  const choices = await post("files");
  for (const which of FILE_ROLES) {
    const group = (/** @type {string} */ label, /** @type {string} */ source) =>
      choices[which][source].length > 0 &&
      make(
        "optgroup",
        { label },
        ...choices[which][source].map(
          (/** @type {{name: string, label: string}} */ { name, label }) =>
            make("option", { value: JSON.stringify({ [source]: name }) }, label),
        ),
      );
    const blank = make(
      "option",
      { value: '"new"' },
      which === "rules" ? "The book's rules" : "A new scenario",
    );
    fill(
      lists[which],
      make("option", { value: "" }),
      blank,
      group("In this folder", "file"),
      group("Shipped with Tutelage", "shipped"),
    );
  }
  showFiles();
}

export function showFiles() {
  for (const which of FILE_ROLES) {
    const current = lists[which].options[0];
    if (current) current.textContent = state.work[which].name;
    if (document.activeElement !== lists[which]) lists[which].value = "";
  }
  const isOnDisk = state.work.scenario.read !== null;
  byId("saved").textContent = FILE_ROLES.some(isUnsaved) ? "Not saved" : isOnDisk ? "Saved" : "";
  /** @type {HTMLButtonElement} */ (byId("undo")).disabled = state.undo.length === 0;
  /** @type {HTMLButtonElement} */ (byId("redo")).disabled = state.redo.length === 0;
}

/** @type {(which: FileRole, chosen: unknown) => Promise<void>} */
async function open(which, chosen) {
  await settled();
  const put = await fetchFiles(which, chosen);
  const atRisk = FILE_ROLES.filter((role) => put[role] && isChanged(state.work[role]));
  for (const role of atRisk) {
    lists[which].value = "";
    const question = `Your changes to ${state.work[role].name} are not saved. Undo brings them back while this page is open.`;
    const reply = await ask(question, ["Save them first", "Open without saving", "Cancel"]);
    if (reply === "Open without saving") continue;
    const isSaved = reply === "Save them first" && (await save(role));
    if (!isSaved) return;
  }
  change({ put: await fetchFiles(which, chosen) });
}

/** @type {(which: FileRole, name?: string) => Promise<boolean>} */
export async function save(which, name = undefined) {
  await settled();
  const file = state.work[which];
  const asked = {
    name: name ?? file.name,
    text: file.text,
    read: (name ?? file.name) === file.name ? file.read : null,
  };
  let answer = await post("save", asked);
  while (answer.outcome === "differs") {
    const why =
      asked.read === null
        ? "is already in the folder, with other contents"
        : "has changed on disk since the workbench read it";
    const question = `${asked.name} ${why}. Replace it with what is here? To keep both, give this one another name under Take away.`;
    const reply = await ask(question, ["Leave it", "Open that one", "Replace it"]);
    if (reply === "Open that one")
      change({
        put: { [which]: heldFile({ name: asked.name, text: answer.there, on_disk: true }) },
      });
    if (reply !== "Replace it") return false;
    answer = await post("save", { ...asked, read: answer.there });
  }
  // Every step of the history that belongs to this file now knows what it holds.
  const saved = { name: asked.name, read: file.text, fresh: file.text };
  const { name: oldName, read: oldDiskText } = file;
  for (const work of [state.work, ...state.undo, ...state.redo]) {
    for (const key of which === "rules" ? /** @type {const} */ (["rules", "start"]) : [which]) {
      if (work[key].name === oldName && work[key].read === oldDiskText)
        work[key] = { ...work[key], ...saved };
    }
  }
  refresh();
  await listFiles();
  return true;
}

async function saveAll() {
  await settled();
  if (isUnsaved("rules")) await save("rules");
  if (isUnsaved("scenario") || state.work.scenario.read === null) await save("scenario");
}

export function startFiles() {
  for (const which of FILE_ROLES) {
    lists[which].onchange = () =>
      lists[which].value && open(which, JSON.parse(lists[which].value)).catch(showError);
    lists[which].onblur = showFiles;
  }
  byId("save").onclick = () => saveAll().catch(showError);
  addEventListener("focus", () => catchUp().catch(showError));
  catchUp().catch(showError);
}
