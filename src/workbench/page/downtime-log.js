// The log as a table to edit, beside what each character has.
//
// Changes are saved together, since one row may make sense only with another. Until then the server's
// draft keeps them.

import { post } from "./api.js";
import {
  box,
  button,
  byId,
  faultNote,
  fill,
  findAll,
  fromHtml,
  make,
  note,
  removeButton,
  showError,
} from "./dom.js";
import { entries } from "./downtime-entries.js";
import { entry, keepEntry } from "./store.js";

/** @import {LogCell, LogFile, Standing} from "./downtime-entries.js" */

/**
 * @typedef {object} Draft Rows are numbered from 0, as the server read them.
 * @property {Record<number, Record<string, string>>} changed
 * @property {number[]} removed
 * @property {Record<string, string>[]} added
 */

/**
 * @typedef {object} LogActions
 * @property {() => Promise<boolean>} prepare Names a log and saves the scenario. False if it is not saved.
 * @property {() => void} changed The log is to be read again.
 */

const ENTRY = "changes to the log";

/** @type {Draft} */
let draft = { changed: {}, removed: [], added: [] };
/** @type {LogFile | undefined} The log that the draft is of. */
let shown;
/** @type {LogActions} */
let actions;

export function hasLogDraft() {
  return Object.keys(draft.changed).length + draft.removed.length + draft.added.length > 0;
}

/** Whether the draft holds changes to a log, even if this page has yet to show them. */
export function isLogUnsaved() {
  return entry(ENTRY) !== undefined;
}

function showDraftButtons() {
  byId("log-unsaved").hidden = !hasLogDraft();
  byId("log-draft").hidden = !hasLogDraft();
  keepEntry(ENTRY, hasLogDraft() ? { draft, shown } : undefined);
}

/** Takes up the changes that were made before a reload, or in another tab. */
function takeUpKept() {
  const kept = entry(ENTRY);
  if (JSON.stringify(kept) === JSON.stringify(hasLogDraft() ? { draft, shown } : undefined)) return;
  draft = kept?.draft ?? { changed: {}, removed: [], added: [] };
  shown = kept?.shown;
  drawTable();
}

function discard() {
  draft = { changed: {}, removed: [], added: [] };
  shown = undefined;
  showDraftButtons();
  actions.changed();
}

export async function saveLogDraft() {
  if (!shown || !(await actions.prepare())) return;
  const edit = { campaign: entries.campaign, stamp: shown.stamp, changes: draft };
  const { fault, faulty_cell } = await post("downtime/save-log", edit);
  if (!fault) {
    // What it said was next may be so no longer.
    fill(byId("downtime-news"));
    discard();
    return;
  }
  fill(byId("log-fault"), faultNote(fault));
  markCell(faulty_cell);
  byId("log-fault").scrollIntoView({ block: "nearest" });
}

/**
 * An empty row is no row once it is saved, unless it has a note in a column that is not shown.
 * @param {HTMLElement} row
 */
function isRowInFile(row) {
  const isFilled = (/** @type {HTMLElement} */ input) =>
    input instanceof HTMLInputElement && input.value.trim() !== "";
  return row.classList.contains("only-a-note") || findAll(row, "input").some(isFilled);
}

/**
 * Outlines one cell, or its whole row if it has no key, and no other.
 * @param {LogCell | null} cell
 */
function markCell(cell) {
  for (const input of findAll(byId("log-rows"), "input")) input.ariaInvalid = null;
  if (!cell || !shown) return;
  const row = findAll(byId("log-rows"), "tbody tr").filter(isRowInFile)[cell.row - shown.first];
  if (!row) return;
  const inputs = findAll(row, "input").filter(
    (input) => !cell.key || input.closest(`.log-${cell.key}`),
  );
  for (const input of inputs) input.ariaInvalid = "true";
  inputs[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * @param {string[]} columns
 * @param {number} number From 1, for those who cannot see the table.
 * @param {Record<string, string>} texts
 * @param {(column: string, text: string) => void} typed
 * @param {() => void} remove
 */
function tableRow(columns, number, texts, typed, remove) {
  const cells = columns.map((column) => {
    const ariaLabel = `${column} in row ${number}`;
    const input = make("input", { type: "text", value: texts[column] ?? "", ariaLabel });
    // A box with a list keeps room for its arrow, which would cut a name short.
    input.onfocus = () => input.setAttribute("list", `log-names-${column}`);
    input.onblur = () => input.removeAttribute("list");
    input.oninput = () => {
      typed(column, input.value);
      fill(byId("log-fault"));
      markCell(null);
      showDraftButtons();
    };
    return make("td", { className: `log-${column}` }, input);
  });
  const removeAndRedraw = () => {
    remove();
    drawTable();
  };
  const removal = make("td", {}, removeButton(`row ${number}`, removeAndRedraw));
  return make("tr", {}, ...cells, removal);
}

/** @param {LogFile} log */
function tableRows({ columns, first, rows }) {
  const made = [];
  for (const [index, texts] of rows.entries()) {
    const row = first + index;
    if (draft.removed.includes(row)) continue;
    /** @type {(column: string, text: string) => void} */
    const typed = (column, text) => {
      draft.changed[row] = { ...draft.changed[row], [column]: text };
    };
    const remove = () => draft.removed.push(row);
    const element = tableRow(columns, row + 1, { ...texts, ...draft.changed[row] }, typed, remove);
    element.classList.toggle("only-a-note", Object.values(texts).join("") === "");
    made.push(element);
  }
  for (const [index, texts] of draft.added.entries()) {
    /** @type {(column: string, text: string) => void} */
    const typed = (column, text) => {
      texts[column] = text;
    };
    const remove = () => draft.added.splice(index, 1);
    made.push(tableRow(columns, first + rows.length + index + 1, texts, typed, remove));
  }
  return made;
}

/** A new row is for the same downtime as the last. */
function addRow() {
  const last = draft.added.at(-1) ?? shown?.rows.at(-1);
  draft.added.push({ adventure: last?.adventure ?? "1" });
  drawTable();
  const input = byId("log-rows").querySelector("tbody tr:last-child .log-character input");
  if (input instanceof HTMLElement) input.focus();
}

function drawTable() {
  if (!shown) return;
  const headings = shown.columns.map((column) => make("th", { scope: "col" }, column));
  const rows = tableRows(shown);
  const head = make("thead", {}, make("tr", {}, ...headings, make("td")));
  const table = make("table", {}, head, make("tbody", {}, ...rows));
  const scrolled = byId("log-rows").querySelector(".scroll")?.scrollTop;
  const scroll = box("scroll", table);
  fill(
    byId("log-rows"),
    note(
      `It is kept in ${shown.name}. If a player did something else, change their row or add one.`,
    ),
    shown.caution && faultNote(shown.caution),
    shown.first > 0 && note(`Its first ${shown.first} rows are not shown.`),
    rows.length > 0 && scroll,
    box("actions", button("Add a row", addRow)),
  );
  scroll.scrollTop = scrolled ?? scroll.scrollHeight;
  fill(byId("log-fault"));
  showDraftButtons();
}

/** @param {Record<string, string[]>} names What to offer in each column. */
function offerNames(names) {
  const lists = Object.entries(names).map(([column, labels]) => {
    const options = labels.map((value) => make("option", { value }));
    return make("datalist", { id: `log-names-${column}` }, ...options);
  });
  fill(byId("log-names"), ...lists);
}

/** @param {Standing} standing */
export function showLog({ campaigns, log, party, names }) {
  takeUpKept();
  byId("downtime-log").hidden = campaigns?.length === 0 && !hasLogDraft();
  fill(byId("downtime-party"), party && fromHtml(party));
  if (names) offerNames(names);
  // What is being typed stays, even over a log that has changed. Saving it then says so.
  if (hasLogDraft()) return;
  if (log.kind === "file") {
    if (JSON.stringify(log) === JSON.stringify(shown)) return;
    shown = log;
    fill(byId("log-rows"));
    drawTable();
    markCell(log.faulty_cell);
    return;
  }
  shown = undefined;
  showDraftButtons();
  if (log.kind === "other") {
    fill(byId("log-rows"), note(log.remark));
    return;
  }
  const setUp = button("Set up the log now", () => actions.prepare().catch(showError));
  const why = "There is none yet. Record sets one up. To type in earlier downtimes, set it up now.";
  fill(byId("log-rows"), note(why), campaigns && box("actions", setUp));
}

/** @param {LogActions} logActions */
export function startLog(logActions) {
  actions = logActions;
  byId("save-log").onclick = () => saveLogDraft().catch(showError);
  byId("discard-log").onclick = discard;
}
