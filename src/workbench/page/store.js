// The work on the bench, its history, and the one queue through which it changes.
//
// Only one request is under way at a time, so a late answer cannot replace a newer one.

import { post } from "./api.js";
import { byId, showError } from "./dom.js";

/** @import {OpenFile, Path, View, FileRole} from "./api.js" */

/**
 * @typedef {OpenFile & {read: string | null, fresh: string}} HeldFile `read` is what its file held, if it has one,
 *   and `fresh` its text when it was opened or saved.
 * @typedef {Record<FileRole | "start", HeldFile>} Work `start` is the rules file as it was when the scenario was
 *   opened, which the figures are shown beside.
 * @typedef {{paper: FileRole, path: Path, do: string, text?: string, shape?: string, values?: Record<string, string>}} Edit
 * @typedef {{edits: Edit[]} | {put: Partial<Work>} | {type: FileRole, text: string} | {travel: "undo" | "redo"}} Change
 * @typedef {{work: Work, undo: Work[], redo: Work[], queue: Change[], pins: OpenFile[], by: Record<string, string>,
 *   plan: Record<string, string>, first: string}} State
 */

const MOST_UNDONE = 200;
/** Typing in one place counts as one step until it pauses this long. */
const PAUSE = 1000;

export const state = /** @type {State} */ ({});
/**
 * The last answer, and how often the work has jumped as a whole, by an undo or by opening a file. After a
 * jump, even the field that is being typed in takes the new value.
 * @type {{view?: View, jumps: number}}
 */
export const latest = { jumps: 0 };
/** @type {((view: View) => void)[]} */
const watchers = [];
let storeName = "";
let isAsking = false;
let isOutdated = false;
let typing = { place: "", at: 0 };

/** @type {(watcher: (view: View) => void) => void} */
export const watch = (watcher) => void watchers.push(watcher);

/** @type {(paper: OpenFile & {on_disk?: boolean}) => HeldFile} */
export const heldFile = ({ name, text, on_disk }) => ({
  name,
  text,
  read: on_disk ? text : null,
  fresh: text,
});

/** @type {(paper: HeldFile) => boolean} */
export const isChanged = (paper) => paper.text !== paper.fresh;

/** @type {(work?: Work) => string} Differs whenever results would. */
export const stamp = ({ scenario, rules } = state.work) =>
  JSON.stringify([scenario.text, rules.text]);

/** @type {(paper: FileRole, path?: Path) => boolean} Whether what was typed there is still on its way. */
export function isPending(paper, path) {
  const isThere = (/** @type {Edit} */ edit) =>
    edit.paper === paper && `${edit.path}` === `${path}`;
  return state.queue.some((change) =>
    "edits" in change ? change.edits.some(isThere) : "type" in change && change.type === paper,
  );
}

export function remember() {
  for (const store of [sessionStorage, localStorage]) {
    // A full store is given the work without its history.
    for (const kept of [state, { ...state, undo: [], redo: [] }]) {
      try {
        store.setItem(storeName, JSON.stringify(kept));
        break;
      } catch {}
    }
  }
}

/** @type {(folder: string, work: Work) => void} Takes up what this browser kept, unless the files are newer. */
export function begin(folder, work) {
  storeName = `work in ${folder} on ${work.scenario.name}`;
  const first = JSON.stringify(work);
  /** @type {State | null} */
  const kept = JSON.parse(
    sessionStorage.getItem(storeName) ?? localStorage.getItem(storeName) ?? "null",
  );
  const isWanted =
    kept &&
    (kept.first === first ||
      kept.queue.length > 0 ||
      isChanged(kept.work.scenario) ||
      isChanged(kept.work.rules));
  Object.assign(
    state,
    isWanted ? kept : { work, undo: [], redo: [], queue: [], pins: [], by: {}, plan: {} },
    { first },
  );
  refresh();
}

/** @param {Change} change */
export function change(change) {
  state.queue.push(change);
  refresh();
}

/** @type {(...edits: Edit[]) => void} They are one step to undo. */
export const edit = (...edits) => change({ edits });

/** @type {(work: Work, place: string) => void} */
function step(work, place) {
  const goesOn = place !== "" && place === typing.place && Date.now() - typing.at < PAUSE;
  if (JSON.stringify(work) === JSON.stringify(state.work)) return;
  if (!goesOn) state.undo = [...state.undo, state.work].slice(-MOST_UNDONE);
  typing = { place, at: Date.now() };
  Object.assign(state, { work, redo: [] });
}

/** @param {Exclude<Change, {edits: Edit[]}>} change */
function apply(change) {
  if ("type" in change) {
    return step(
      { ...state.work, [change.type]: { ...state.work[change.type], text: change.text } },
      change.type,
    );
  }
  latest.jumps++;
  if ("put" in change) return step({ ...state.work, ...change.put }, "");
  const work = state[change.travel].pop();
  if (work) state[change.travel === "undo" ? "redo" : "undo"].push(state.work);
  state.work = work ?? state.work;
  typing.place = "";
}

/** @type {(edits: Edit[]) => string} The one field that they were typed in, or "". */
const placeOf = ([first, ...rest]) =>
  first?.do === "set" && rest.length === 0 ? `${first.paper} ${first.path}` : "";

/** Makes the changes that need no server, and returns the next edits: one, or those typed in one place. */
function next() {
  /** @type {Edit[][]} */
  const taken = [];
  while (state.queue.length > 0 && !("edits" in state.queue[0])) {
    apply(state.queue[0]);
    state.queue.shift();
  }
  for (const change of state.queue) {
    if (!("edits" in change)) break;
    const place = placeOf(change.edits);
    const goesOn = taken.length === 0 || (place !== "" && place === placeOf(taken[0]));
    if (!goesOn) break;
    taken.push(change.edits);
  }
  return taken;
}

/** Two plots stand side by side where there is room. */
export function plotWidth() {
  const room = byId("answers").clientWidth - 52;
  return Math.floor(room >= 820 ? (room - 16) / 2 : room);
}

async function askOnce() {
  const taken = next();
  const { work, pins, by } = state;
  const start = { name: "start", text: work.start.text };
  const asked = {
    work,
    edits: taken.at(-1) ?? [],
    others: [start, ...pins],
    by,
    width: plotWidth(),
  };
  /** @type {View} */
  const view = await post("view", asked).catch((error) => {
    if (error.name !== "Stopped") state.queue.splice(0, taken.length);
    throw error;
  });
  state.queue.splice(0, taken.length);
  if (taken[0]) {
    const scenario = { ...state.work.scenario, text: view.work.scenario.text };
    const rules = { ...state.work.rules, text: view.work.rules.text };
    step({ ...state.work, scenario, rules }, placeOf(taken[0]));
  }
  if (view.refused) showError(view.refused);
  latest.view = view;
  for (const watcher of watchers) watcher(view);
}

/** Brings the page up to date with the work. */
export async function refresh() {
  isOutdated = true;
  remember();
  if (isAsking) return;
  isAsking = true;
  document.body.ariaBusy = "true";
  try {
    while (isOutdated || state.queue.length > 0) {
      isOutdated = false;
      await askOnce();
    }
    document.body.ariaBusy = "false";
  } catch (error) {
    showError(error);
  } finally {
    isAsking = false;
    remember();
    dispatchEvent(new Event("settled"));
  }
}

/** @returns {Promise<unknown>} Once all that was typed is in the work. */
export const settled = () =>
  isAsking
    ? new Promise((done) => addEventListener("settled", done, { once: true }))
    : Promise.resolve();
