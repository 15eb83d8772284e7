// A group whose rows are in a spreadsheet: its file, its sheet, and what each of its columns is.

import { post } from "./api.js";
import { askUser, box, button, capitalised, make, note, showError } from "./dom.js";
import { labelled } from "./fields.js";
import { folderListing } from "./files.js";
import { bareField, pathKey } from "./forms.js";
import { latest, sendEdits } from "./store.js";

/** @import {GroupKind, Path, RosterGroup} from "./api.js" */
/** @import {Form} from "./forms.js" */
/** @import {KeysInView} from "./keys.js" */

/**
 * @typedef {object} GroupPlace Which group it is, and the form that it is part of.
 * @property {Form} form
 * @property {KeysInView} keysInView
 * @property {Path} path Such as ["training", 0, "teachers"].
 * @property {GroupKind} kind
 */

const ROSTER_TYPES = ".csv,.tsv,.txt,.xlsx,.xlsm,.xlsb,.xls,.ods";
const WORKBOOK = /\.(xls[xmb]?|ods)$/i;

/**
 * What the server has seen of the roster at this `path`.
 * @param {Path} path
 */
export function seenRoster(path) {
  return { isCopy: latest.view.rosters[pathKey(path)]?.is_copy };
}

/**
 * Makes a file the group's roster. What the scenario says of an earlier one's columns stays.
 * @param {GroupPlace} place
 * @param {File | string} file One from the user's disk, or the name of one in the folder.
 * @param {boolean} hasRows Whether rows would be lost.
 */
async function useRoster({ path, kind }, file, hasRows) {
  let name = typeof file === "string" ? file : file.name;
  if (hasRows) {
    const question = `${name} would take the place of the rows under ${capitalised(kind.key)}.`;
    if ((await askUser(question, ["Cancel", "Use the file"])) !== "Use the file") return;
  }
  if (typeof file !== "string") ({ name } = await post(`bring/${encodeURIComponent(name)}`, file));
  await sendEdits({ role: "scenario", path, do: "use-roster", file: name });
}

/**
 * A button to choose any spreadsheet, and a list of those in the folder.
 * @param {GroupPlace} place
 * @param {string} title
 * @param {{hasRows: boolean}} group
 */
export function rosterChoosers(place, title, { hasRows }) {
  const chooser = make("input", { type: "file", accept: ROSTER_TYPES, hidden: true });
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    // Otherwise choosing the same file again would be no change.
    chooser.value = "";
    if (file) useRoster(place, file, hasRows).catch(showError);
  };
  const opener = button(title, () => chooser.click(), {
    ariaLabel: `${title} for the ${place.kind.key}`,
  });

  const options = folderListing.rosters.map((name) => make("option", { value: name }, name));
  const menu = make(
    "select",
    { className: "in-folder", ariaLabel: `A spreadsheet in the folder for the ${place.kind.key}` },
    make("option", { value: "" }, "From the folder…"),
    ...options,
  );
  menu.onchange = () => {
    const name = menu.value;
    menu.value = "";
    if (name) useRoster(place, name, hasRows).catch(showError);
  };
  return [make("span", {}, opener, chooser), options.length > 0 && menu];
}

/**
 * A roster's settings are dotted keys of its study, such as `teachers.sheet`.
 * @param {GroupPlace} place
 * @param {string} setting
 */
function settingPath({ path, kind }, setting) {
  return [...path.slice(0, -1), `${kind.key}.${setting}`];
}

/** @param {GroupPlace} place */
function sheetField(place) {
  const help = "Needed only if several sheets could be the one";
  const field = { ...bareField(""), shape: "text", label: "Sheet", help };
  return labelled(field, place.form.bind(settingPath(place, "sheet"), field));
}

/**
 * A box in which to type a heading, and a button that gives it a field.
 * @param {GroupPlace} place
 */
function headingForm(place) {
  const title = "A column's heading";
  const heading = make("input", { type: "text", ariaLabel: title, placeholder: title });
  const add = button("Say what it is", () => {
    const words = heading.value.toLowerCase().split(/[\s_-]+/);
    const key = words.filter(Boolean).join("_");
    if (!key) return heading.focus();
    place.keysInView.reveal([...place.path, "columns"], key, settingPath(place, `columns.${key}`));
  });
  return box("actions", heading, add);
}

/**
 * A field for each heading that the scenario names.
 * @param {GroupPlace} place
 * @param {RosterGroup} roster
 */
function columnFields(place, roster) {
  const choices = [
    { value: "note", label: "Not used" },
    ...place.kind.keys.map(({ key, label }) => ({ value: key, label })),
  ];
  return place.keysInView.include([...place.path, "columns"], roster.columns).map((heading) => {
    const field = { ...bareField(""), shape: "text", label: `The column "${heading}" is`, choices };
    return labelled(field, place.form.bind(settingPath(place, `columns.${heading}`), field));
  });
}

/**
 * @param {GroupPlace} place
 * @param {RosterGroup} roster
 */
export function rosterForm(place, roster) {
  const { form, path, kind } = place;
  const { isCopy } = seenRoster(path);
  const name = make("strong", {}, roster.file);
  const source = isCopy
    ? note(
        name,
        " is a copy of your file, in the workbench's folder. Changes to the copy are followed. After you change the original, choose it again.",
      )
    : note("From ", name, ". Changes to that file are followed.");
  const copyIn = button(
    "Copy the rows in, to edit them",
    () => sendEdits({ role: "scenario", path, do: "inline" }),
    { title: "The file stays as it is, with its notes" },
  );
  const hasSheet = pathKey(settingPath(place, "sheet")) in (latest.view.scenario?.values ?? {});
  return [
    source,
    box(
      "fields",
      (WORKBOOK.test(roster.file) || hasSheet) && sheetField(place),
      ...columnFields(place, roster),
    ),
    headingForm(place),
    box(
      "actions",
      copyIn,
      ...rosterChoosers(place, "Choose the file again", { hasRows: false }),
      button("Remove", () => form.remove(`the ${kind.key}`, path), {
        ariaLabel: `Remove the ${kind.key}`,
      }),
    ),
  ];
}
