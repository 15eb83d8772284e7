// A group whose rows are in a spreadsheet: its file, its sheet, and what each of its columns is.

import { post } from "./api.js";
import { askUser, box, button, capitalised, make, note, showError } from "./dom.js";
import { labelled } from "./fields.js";
import { folderListing } from "./files.js";
import { bareField, pathKey } from "./forms.js";
import { latest, sendEdits } from "./store.js";

/** @import {Choice, GroupKind, Path, RosterGroup, SeenColumn, SeenHeader} from "./api.js" */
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

/** @type {Map<string, SeenHeader>} By group and file. A mistake further up keeps a roster from being read. */
const lastHeaders = new Map();

/**
 * What the server has seen of the roster at this `path`.
 * @param {Path} path
 * @param {RosterGroup} roster
 */
export function seenRoster(path, { file }) {
  const key = `${pathKey(path)} ${file}`;
  const seen = latest.view.rosters[pathKey(path)];
  if (seen?.header) lastHeaders.set(key, seen.header);
  return { isCopy: seen?.is_copy, header: lastHeaders.get(key) };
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
 * What a column counts as while the scenario does not say.
 * @param {SeenColumn} column
 * @param {Choice[]} choices
 */
function usualReading({ read_as, is_in_doubt }, choices) {
  const label = choices.find(({ value }) => value === read_as)?.label ?? read_as;
  if (!is_in_doubt) return label;
  return read_as === "note" ? "choose" : `choose; perhaps ${label}`;
}

/**
 * The choice of what a column is.
 * @param {GroupPlace} place
 * @param {SeenColumn} column
 * @param {Choice[]} choices
 */
function columnField(place, column, choices) {
  const field = {
    ...bareField(""),
    shape: "text",
    label: `The column "${column.heading}" is`,
    help: column.sample.join(" · "),
    usual: usualReading(column, choices),
    choices,
  };
  const control = place.form.bind(settingPath(place, `columns.${column.spelling}`), field);
  const element = labelled(field, control);
  element.classList.toggle("in-doubt", column.is_in_doubt);
  return element;
}

/**
 * A field for each heading of the spreadsheet, and for each that the scenario names and it lacks.
 * @param {GroupPlace} place
 * @param {RosterGroup} roster
 * @param {SeenHeader} header
 */
function columnFields(place, roster, { columns, skills } = { columns: [], skills: [] }) {
  const choices = [
    { value: "note", label: "Not used" },
    ...place.kind.keys.map(({ key, label }) => ({ value: key, label })),
    ...skills.map((skill) => ({ value: skill, label: `Who has ${skill}` })),
  ];
  const lacking = roster.columns.filter((key) => columns.every(({ spelling }) => spelling !== key));
  const unseen = lacking.map((key) => ({
    heading: key,
    spelling: key,
    sample: [],
    read_as: "forget this column",
    is_in_doubt: false,
  }));
  return [...columns, ...unseen].map((column) => columnField(place, column, choices));
}

/**
 * @param {GroupPlace} place
 * @param {RosterGroup} roster
 */
export function rosterForm(place, roster) {
  const { form, path, kind } = place;
  const { isCopy, header } = seenRoster(path, roster);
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
    !header && note("Its columns are shown once it can be read. A mistake above holds that up."),
    box(
      "fields",
      (WORKBOOK.test(roster.file) || hasSheet) && sheetField(place),
      ...columnFields(place, roster, header),
    ),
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
