// Making and finding parts of the page.
//
// Users' text only ever goes in as text. The only HTML is what the server drew and escaped, which
// goes in through `fromHtml` or `plotFigure`.

import { StoppedError } from "./api.js";

/** @typedef {Node | string | false | null | undefined} Child One that is false or absent is left out. */

/** In pixels. */
const PANEL_PADDING = 52;

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id A panel's, or a side's. */
export function roomIn(id) {
  return byId(id).clientWidth - PANEL_PADDING;
}

/**
 * @param {Element} root
 * @param {string} selector
 */
export function findAll(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Replaces all that the `parent` holds.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  return Object.assign(element, properties);
}

/**
 * @param {string} className
 * @param {Child[]} children
 */
export function box(className, ...children) {
  return make("div", { className }, ...children);
}

/**
 * A paragraph in small print.
 * @param {Child[]} children
 */
export function note(...children) {
  return make("p", { className: "note" }, ...children);
}

/** @param {string} message */
export function faultNote(message) {
  return make("p", { className: "fault" }, message);
}

/**
 * A section that is folded under its `summary`.
 * @param {string} summary
 * @param {Child[]} children
 */
export function folded(summary, ...children) {
  return make("details", {}, make("summary", {}, summary), ...children);
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export function button(text, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, text);
}

/**
 * A button that adds or removes something, and takes a double click for one.
 * @param {string} text
 * @param {() => unknown} act
 * @param {Partial<HTMLButtonElement>} properties
 */
export function onceButton(text, act, properties = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => event.detail <= 1 && act();
  return make("button", { type: "button", onclick, ...properties }, text);
}

/**
 * @param {string} what For those who cannot see what it stands beside, such as "teacher 2".
 * @param {() => void} remove
 */
export function removeButton(what, remove) {
  const label = `Remove ${what}`;
  return onceButton("×", remove, { className: "quiet", ariaLabel: label, title: label });
}

/** @param {string} html A table or a text that the server drew. */
export function fromHtml(html) {
  return make("div", { innerHTML: html });
}

/** @param {string} svg A plot that the server drew. */
export function plotFigure(svg) {
  return make("figure", { innerHTML: svg });
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The command that gives the same answer in a terminal, with a button to copy it.
 * @param {string} command
 * @param {string} proviso What must be done first, such as ", once the scenario is saved".
 */
export function commandBox(command, proviso = "") {
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(command);
    copy.textContent = "Copied";
  });
  const where = note(`In a terminal, in the workbench's folder${proviso}:`);
  return box("command", where, make("code", {}, command), copy);
}

/**
 * @param {string} name
 * @param {string} href
 */
export function download(name, href) {
  make("a", { download: name, href }).click();
}

/**
 * @param {string} question
 * @param {string[]} replies Enter in a text box gives the last.
 * @param {HTMLElement} [detail] Stands between the two.
 * @returns {Promise<string>} The reply, or "" if the dialog was dismissed.
 */
export function askUser(question, replies, detail) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  byId("asked").textContent = question;
  fill(byId("detail"), detail);
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    dialog.close(replies.at(-1));
  };
  // The second half of a double click must not answer what the first half asked.
  fill(byId("replies"), ...replies.map((reply) => onceButton(reply, () => dialog.close(reply))));
  dialog.returnValue = "";
  dialog.showModal();
  if (detail instanceof HTMLInputElement) detail.select();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
  );
}

/**
 * Fills the banner at the top of the page.
 * @param {Child[]} children
 */
export function showAlert(...children) {
  fill(byId("alert"), ...children);
  byId("alert").hidden = false;
}

export function hideAlert() {
  fill(byId("alert"));
  byId("alert").hidden = true;
}

/** @param {unknown} error An `Error`, or a message. */
export function showError(error) {
  // The banner already says that the workbench has stopped, and what to do about it.
  if (error instanceof StoppedError) return;
  const message = error instanceof Error ? error.message : `${error}`;
  showAlert(make("p", {}, message), button("Close", hideAlert));
}
