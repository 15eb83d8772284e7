// A group of the scenario, such as a study's teachers.
//
// Rows that are written in the scenario are a table to edit. Those in a spreadsheet are roster.js's.

import { box, capitalised, make, note, onceButton, removeButton } from "./dom.js";
import { fieldFor, withPath } from "./forms.js";
import { addMenu } from "./keys.js";
import { rosterChoosers, rosterForm } from "./roster.js";

/** @import {Field, InlineGroup, RosterGroup} from "./api.js" */
/** @import {GroupPlace} from "./roster.js" */

/** With more columns, each row wraps onto several lines, so that none is out of sight. */
const MOST_IN_A_LINE = 3;
/** A GM who brought the party up to date would have the log counted twice. */
const PARTY_NOTE =
  "This is the party as it was at the start. Leave it so once you record a downtime: the log adds what they earn, pay and learn.";

/**
 * The keys of the table's columns: the main ones, and those that any row sets.
 * @param {GroupPlace} place
 * @param {InlineGroup} group
 */
function columnKeys({ keysInView, path, kind }, group) {
  // Rows that are named under another key, such as `teacher_name`, need no `label`.
  const isNamed = group.keys.some((key) => ["name", kind.noun].includes(key.replace(/_name$/, "")));
  const main = kind.keys.filter(({ key, is_main }) => is_main && !(key === "label" && isNamed));
  return keysInView.include(path, [...main.map(({ key }) => key), ...group.keys]);
}

/**
 * @param {GroupPlace} place
 * @param {Field} field
 * @param {number[]} rows
 */
function columnHeading({ form, keysInView, path }, field, rows) {
  const heading = make("th", { scope: "col", title: field.help }, field.label);

  function removeColumn() {
    keysInView.hide(path, field.key);
    form.remove(`the column ${field.label}`, ...rows.map((row) => [...path, row, field.key]));
  }
  heading.classList.toggle("main", field.is_main);
  if (!field.is_main) heading.append(removeButton(`the column ${field.label}`, removeColumn));
  return heading;
}

/**
 * @param {GroupPlace} place
 * @param {Field[]} columns
 * @param {number} row
 */
function tableRow({ form, path, kind }, columns, row) {
  const rowPath = [...path, row];
  const rowName = `${kind.noun} ${row + 1}`;
  const cells = columns.map((field) => {
    const { element } = form.bind([...rowPath, field.key], field);
    element.ariaLabel = `${capitalised(rowName)}: ${field.label}`;
    element.title = field.help;
    const cell = make("td", { className: field.shape }, element);
    cell.dataset.label = field.label;
    return cell;
  });
  const remove = removeButton(rowName, () => form.remove(rowName, rowPath));
  return withPath(make("tr", {}, ...cells, make("td", {}, remove)), rowPath);
}

/**
 * @param {GroupPlace} place
 * @param {Field[]} columns
 * @param {number} rowCount
 */
function table(place, columns, rowCount) {
  const rows = Array.from({ length: rowCount }, (_, row) => row);
  const headings = columns.map((field) => columnHeading(place, field, rows));
  const head = make("thead", {}, make("tr", {}, ...headings, make("td")));
  const body = make("tbody", {}, ...rows.map((row) => tableRow(place, columns, row)));
  return box(
    "scroll",
    make("table", { className: columns.length > MOST_IN_A_LINE ? "wrapped" : "" }, head, body),
  );
}

/**
 * @param {GroupPlace} place
 * @param {InlineGroup} group
 */
function rowsForm(place, group) {
  const { form, keysInView, path, kind } = place;
  const keys = columnKeys(place, group);
  const columns = keys.map((key) => fieldFor(key, kind.keys));
  const hasRows = group.rows > 0;

  function addRow() {
    const [nameKey] = keys;
    const name = `${kind.noun} ${group.rows + group.more + 1}`;
    form.add([...path, group.rows, nameKey], {
      role: "scenario",
      path,
      do: "add",
      values: { [nameKey]: name },
    });
  }

  /** @param {string} key */
  function addColumn(key) {
    keysInView.reveal(path, key, [...path, 0, key]);
  }

  const actions = box(
    "actions",
    onceButton(`Add a ${kind.noun}`, addRow),
    hasRows && addMenu("Add a column", kind.keys, keys, addColumn),
    ...rosterChoosers(place, "Use a spreadsheet", { hasRows }),
  );
  return [
    hasRows && table(place, columns, group.rows),
    group.more > 0 && note(`${group.more} more rows are under Text.`),
    actions,
  ];
}

/**
 * @param {GroupPlace} place
 * @param {InlineGroup | RosterGroup} group
 */
export function groupForm(place, group = { rows: 0, more: 0, keys: [] }) {
  const title = make("h3", {}, capitalised(place.kind.key));
  const parts = "file" in group ? rosterForm(place, group) : rowsForm(place, group);
  const element = box("group", title, place.kind.key === "party" && note(PARTY_NOTE), ...parts);
  element.classList.toggle("empty", "rows" in group && group.rows === 0);
  return withPath(element, place.path);
}
