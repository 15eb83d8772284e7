// The one queue through which the page changes the server's draft, and the last view of that.
//
// Only one request is under way at a time, so a late answer cannot replace a newer one. Each view is
// handed to every listener. A pulse tells when the draft has changed in another tab or on the disk.

import { post, StoppedError } from "./api.js";
import { showError } from "./dom.js";
import { forgetUnsent, keepUnsent, loadUnsent } from "./unsent.js";

/** @import {Action, Edit, Fault, FileRole, Path, Reply, View} from "./api.js" */

/** @typedef {Action & {id: string, tab: string, seen: number}} Change See draft/change.rs. */

const PULSE_MS = 1000;
/** After these, even the field that is being typed in takes its new value. */
const JUMPS = ["undo", "redo", "open", "revert", "reset", "go-back"];

/** Names this page to the server. */
export const TAB = crypto.randomUUID();

/**
 * @typedef {object} Latest
 * @property {View} view
 * @property {number} jumps How often the work has changed as a whole, as by an undo or in another tab.
 * @property {Fault} [refusal] Why the last text that was typed in a field was not taken.
 * @property {Fault} [figuresFault] A mistake in the work that shows only once its figures are worked out.
 */
export const latest = /** @type {Latest} */ ({ jumps: 0 });

/** Why the work has no figures, if it has none. */
export function currentFault() {
  return latest.view.fault ?? latest.figuresFault;
}

/** @type {{change: Change, answer: (reply: Reply) => void}[]} */
const queue = [];
/** @type {((view: View) => void)[]} */
const listeners = [];
let changesMade = 0;
let isSending = false;
let needsView = false;
let tasksUnderWay = 0;

/** @param {(view: View) => void} listener It is called with each view from now on. */
export function onView(listener) {
  listeners.push(listener);
}

/** Hands the last view to every listener again. */
export function redraw() {
  for (const listener of listeners) listener(latest.view);
}

/**
 * Marks the page as busy until the `task` is done.
 * @param {Promise<unknown>} task
 */
export async function whileBusy(task) {
  tasksUnderWay++;
  document.body.ariaBusy = "true";
  try {
    await task;
  } finally {
    tasksUnderWay--;
    if (tasksUnderWay === 0) document.body.ariaBusy = "false";
  }
}

/**
 * Whether what was typed at the `path`, or in the file's whole text, has yet to be answered.
 * @param {FileRole} role
 * @param {Path} [path]
 */
export function isPending(role, path) {
  /** @param {Edit} edit */
  const isThere = (edit) => edit.role === role && `${edit.path}` === `${path}`;
  return queue.some(
    ({ change }) => (change.do === "type" && change.role === role) || change.edits?.some(isThere),
  );
}

/**
 * Whether a `later` change says all that an `earlier` one did, as the next keystroke in a field does.
 * @param {Change} later
 * @param {Change} earlier
 */
function supersedes(later, earlier) {
  if (later.do === "keep") return earlier.do === "keep" && earlier.key === later.key;
  return later.typing !== undefined && later.typing === earlier.typing;
}

/**
 * Asks for a change to the draft.
 * @param {Action} action
 * @returns {Promise<Reply>} A refusal has been shown by then.
 */
export function send(action) {
  // The ids sort in the order of the changes.
  const id = `${Date.now()} ${`${changesMade++}`.padStart(9, "0")} ${TAB}`;
  const change = { ...action, id, tab: TAB, seen: latest.view.revision };
  keepUnsent(change);
  const last = queue.at(-1);
  // The first in the queue may be on its way.
  if (last && queue.length > 1 && supersedes(change, last.change)) {
    queue.pop();
    forgetUnsent(last.change);
    last.answer({ outcome: "done" });
  }
  return new Promise((answer) => {
    queue.push({ change, answer });
    catchUp();
  });
}

/** @param {Edit[]} edits They are one step to undo. */
export function sendEdits(...edits) {
  return send({ do: "edit", edits });
}

/**
 * What the draft keeps for the page under a `key`.
 * @param {string} key
 * @returns {any}
 */
export function entry(key) {
  const pending = queue.findLast(({ change }) => change.do === "keep" && change.key === key);
  return structuredClone(pending ? pending.change.value : latest.view.entries[key]) ?? undefined;
}

/**
 * Has the draft keep something that belongs to no file.
 * @param {string} key
 * @param {unknown} value Undefined drops it.
 */
export function keepEntry(key, value) {
  if (JSON.stringify(value) === JSON.stringify(entry(key))) return;
  send({ do: "keep", key, value: structuredClone(value) ?? null });
}

/**
 * A refused keystroke is answered at its field, and all else at the top of the page.
 * @param {Change} change
 * @param {Reply} reply
 */
function showReply(change, reply) {
  if (change.do !== "keep") latest.refusal = undefined;
  if (reply.outcome === "remark") showError(reply.remark);
  if (reply.outcome !== "refused") return;
  const [edit] = change.edits ?? [];
  if (change.typing && edit && change.tab === TAB) {
    latest.refusal = { role: edit.role, path: edit.path, message: reply.message };
  } else {
    showError(reply.message);
  }
}

async function sendNext() {
  const { change, answer } = queue[0];
  /** @type {View & {reply: Reply}} */
  const view = await post("change", change).catch((error) => {
    // It waits for a stopped server, but one that could not take it would not take it again.
    if (error instanceof StoppedError) throw error;
    return { ...latest.view, reply: { outcome: "refused", message: error.message } };
  });
  queue.shift();
  forgetUnsent(change);
  showReply(change, view.reply);
  const hasOthersChange = view.revision > latest.view.revision + 1;
  if (JUMPS.includes(change.do) || hasOthersChange) latest.jumps++;
  latest.view = view;
  redraw();
  answer(view.reply);
}

async function fetchView() {
  /** @type {View} */
  const view = await post("view");
  if (view.revision !== latest.view.revision) latest.jumps++;
  latest.view = view;
  redraw();
}

async function sendAll() {
  try {
    while (queue.length > 0 || needsView) {
      needsView = false;
      await (queue.length > 0 ? sendNext() : fetchView());
    }
  } catch (error) {
    showError(error);
  } finally {
    isSending = false;
    dispatchEvent(new Event("settled"));
  }
}

function catchUp() {
  if (isSending) return;
  isSending = true;
  whileBusy(sendAll());
}

/** Brings the page up to date with the draft. */
export function refresh() {
  needsView = true;
  catchUp();
}

/** Waits until all that was typed is in the draft. */
export async function settled() {
  if (!isSending) return;
  await new Promise((resolve) => addEventListener("settled", resolve, { once: true }));
}

async function checkPulse() {
  if (document.hidden) return;
  const stamp = await post("pulse").catch(() => undefined);
  if (stamp && !isSending && (stamp !== latest.view.stamp || queue.length > 0)) refresh();
}

/**
 * Gets the first view. The listeners get theirs with the first `refresh`.
 * @param {string} folder
 */
export async function startStore(folder) {
  latest.view = await post("view");
  for (const change of loadUnsent(folder)) queue.push({ change, answer() {} });
  setInterval(checkPulse, PULSE_MS);
  addEventListener("focus", checkPulse);
  document.addEventListener("visibilitychange", checkPulse);
}
