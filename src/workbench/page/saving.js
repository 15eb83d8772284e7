// Saving the two files, and saying how each stands against the disk.
//
// Nothing is replaced unasked: where a file holds what the workbench has not read, the user sees the
// lines that differ, and decides.

import { askUser, box, download, make, note } from "./dom.js";
import { entry, keepEntry, latest, send, settled } from "./store.js";

/** @import {Differences, FileRole, OpenFile} from "./api.js" */

/** @type {FileRole[]} The rules come first, since their new name may change the scenario. */
export const FILE_ROLES = ["rules", "scenario"];

/**
 * @param {Differences} differences
 * @param {string} ours What to call the workbench's side.
 */
export function differenceList({ here, there }, ours = "Only here") {
  /** @type {(title: string, lines: string[]) => HTMLElement | false} */
  const side = (title, lines) =>
    lines.length > 0 && make("div", {}, note(title), make("pre", {}, lines.join("\n")));
  const isAlike = here.length + there.length === 0;
  return box(
    "differences",
    side(`${ours}:`, here),
    side("Only in the file:", there),
    isAlike && note("Only the order of the lines, or their ends, differ."),
  );
}

/** @param {OpenFile} file */
export function standingOf({ name, state, why }) {
  return {
    saved: `Saved as ${name}.`,
    untouched: `${name} is not in the folder yet.`,
    edited: `${name} has changes that are not saved. They are kept even if the workbench stops.`,
    missing: `${name} is no longer in the folder. Its text is kept here, and Save puts it back.`,
    differs: `${name} has changed in the folder, and differs from what is here.`,
    unreadable: `${name} cannot be read, so its text is kept here. ${why}.`,
  }[state];
}

/**
 * @param {FileRole} role
 * @param {string} [name] A new one.
 * @returns {Promise<boolean>} Whether it was saved.
 */
export async function save(role, name) {
  let reply = await send({ do: "save", role, name });
  while (reply.outcome === "differs") {
    const question = `${reply.name} in the folder holds something else. Replace it with what is here?`;
    const replies = ["Leave it", "Save under another name", "Replace it"];
    const choice = await askUser(question, replies, differenceList(reply.differences));
    if (choice === "Save under another name") return saveAs(role);
    if (choice !== "Replace it") return false;
    reply = await send({ do: "save", role, name, replacing: reply.stamp });
  }
  return reply.outcome !== "refused";
}

/**
 * Asks for a name, and saves under that.
 * @param {FileRole} role
 * @returns {Promise<boolean>}
 */
export async function saveAs(role) {
  await settled();
  const oldName = latest.view.files[role].name;
  const input = make("input", { type: "text", value: oldName, ariaLabel: "The new name" });
  const question = `Save the ${role} under which name? ${oldName} stays as it is in the folder.`;
  const choice = await askUser(question, ["Cancel", "Save under this name"], input);
  if (choice !== "Save under this name" || !input.value.trim()) return false;
  const isSaved = await save(role, input.value.trim().replace(/(\.toml)?$/i, ".toml"));
  if (isSaved && role === "scenario") carryEntries(oldName, latest.view.files.scenario.name);
  return isSaved;
}

/**
 * What was entered for a scenario, such as a downtime's results, goes on under its new name.
 * @param {string} oldName
 * @param {string} newName
 */
function carryEntries(oldName, newName) {
  for (const key of Object.keys(latest.view.entries)) {
    if (oldName === newName || !key.endsWith(` on ${oldName}`)) continue;
    keepEntry(key.slice(0, -oldName.length) + newName, entry(key));
    keepEntry(key, undefined);
  }
}

/** @returns {Promise<boolean>} Whether both are saved now. */
export async function saveAll() {
  await settled();
  for (const role of FILE_ROLES) {
    if (latest.view.files[role].needs_saving && !(await save(role))) return false;
  }
  return true;
}

/** @param {FileRole} role */
export async function downloadText(role) {
  await settled();
  const { name, text } = latest.view.files[role];
  download(name.split("/").at(-1) ?? name, URL.createObjectURL(new Blob([text])));
}
