// How far some work of the server's has come: a bar, what it is doing, and a button to stop it.

import { box, button, make } from "./dom.js";

/**
 * @typedef {object} Working See background.rs.
 * @property {string} state
 * @property {string} [doing]
 * @property {number | null} [share] How much of that is done, from 0 to 1.
 * @property {string | null} [left] In words.
 */

export class ProgressLine {
  #bar = make("progress", { ariaLabel: "Progress" });
  #doing = make("span", { role: "status" });
  #howFar = make("span", { className: "note" });

  /** @param {() => void} stop */
  constructor(stop) {
    this.element = box("progress", button("Stop", stop), this.#bar, this.#doing, this.#howFar);
    this.element.hidden = true;
  }

  /** @param {Working} status It is shown only while that is "working". */
  show({ state, share, doing = "", left }) {
    this.element.hidden = state !== "working";
    const hasShare = typeof share === "number";
    // A bar with no value shows only that something is going on.
    if (hasShare) this.#bar.value = share;
    else this.#bar.removeAttribute("value");
    // A screen reader reads out each change here, so what is the same is left alone.
    if (this.#doing.textContent !== doing) this.#doing.textContent = doing;
    const done = hasShare && `${Math.floor(share * 100)}%`;
    this.#howFar.textContent = [done, left].filter(Boolean).join(", ");
  }
}
