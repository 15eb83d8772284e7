// The changes that the server has not answered yet, which are all that the browser keeps.
//
// Each is stored under a key of its own, so that tabs do not write over each other's. A page that
// starts sends whatever it finds. The server makes a change only once, however often it gets it.

/** @import {Change} from "./store.js" */

let prefix = "";

/**
 * Those that earlier pages left for this folder, the oldest first.
 * @param {string} folder
 * @returns {Change[]}
 */
export function loadUnsent(folder) {
  prefix = `unsent in ${folder}: `;
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  return keys.sort().flatMap((key) => JSON.parse(localStorage.getItem(key) ?? "[]"));
}

/** @param {Change} change */
export function keepUnsent(change) {
  try {
    localStorage.setItem(prefix + change.id, JSON.stringify(change));
  } catch {
    // With the storage full, it lasts until the page is closed.
  }
}

/** @param {Change} change */
export function forgetUnsent(change) {
  localStorage.removeItem(prefix + change.id);
}
