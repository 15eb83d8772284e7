// An answer that follows every change and arrives in parts. See live.rs.
//
// The parts of the last answer stay, marked as out of date, until their new ones arrive. So the page
// does not jump while the slow ones are worked out.

import { post } from "./api.js";
import { box, button, note, showError } from "./dom.js";
import { ProgressLine } from "./progress.js";
import { TAB, whileBusy } from "./store.js";

/** @import {Fault} from "./api.js" */

/** @typedef {{kind: string, position: number} & Record<string, any>} Part */

/**
 * @typedef {object} LiveTopic
 * @property {string} name The question's address.
 * @property {HTMLElement} root Where the parts go.
 * @property {string[]} kinds Of part, in the order in which they stand.
 * @property {(part: Part) => HTMLElement} draw
 * @property {(fault: Fault | undefined) => void} onFault It is told why there is no answer, or that there is one.
 */

/** An answer that comes sooner shows no progress, which would only make the page jump. */
const QUICK_MS = 400;

export class LiveAnswer {
  #topic;
  /** @type {Map<string, {order: number, element: HTMLElement}>} */
  #shown = new Map();
  /** What the server said the parts are to, and how many have come. */
  #question = "";
  #parts = 0;
  #options = {};
  /** Counts the askings, since only the latest is followed. */
  #latest = 0;
  #isStopped = false;
  #isWorking = false;
  #progress = new ProgressLine(() => this.#stopByHand());
  #goOn = box(
    "actions",
    note("Stopped, so what is pale is out of date."),
    button("Go on", () => this.follow(this.#options, { restart: true })),
  );

  /** @param {LiveTopic} topic */
  constructor(topic) {
    this.#topic = topic;
    this.#goOn.hidden = true;
    this.status = box("live-status", this.#progress.element, this.#goOn);
  }

  /**
   * Asks until the answer is whole.
   * @param {object} options
   * @param {object} [how]
   * @param {boolean} [how.restart] After a stop.
   * @param {boolean} [how.isAwaited] The page counts as busy until the first parts have come.
   */
  follow(options, { restart = false, isAwaited = true } = {}) {
    this.#options = options;
    if (restart) this.#isStopped = false;
    /** @type {Promise<void>} */
    const firstParts = new Promise((begun) => {
      this.#askOn(restart, begun).catch(showError).finally(begun);
    });
    if (isAwaited) whileBusy(firstParts);
  }

  /**
   * @param {boolean} restart
   * @param {() => void} begun
   */
  async #askOn(restart, begun) {
    const thisAsking = ++this.#latest;
    const began = performance.now();
    this.#setWorking(true);
    for (let mustRestart = restart; ; ) {
      const answer = await this.#ask({ restart: mustRestart });
      if (thisAsking !== this.#latest) return;
      this.#take(answer);
      if (this.#parts > 0) begun();
      const { state, fault } = answer.status;
      const isSlow = performance.now() - began > QUICK_MS;
      if (isSlow || state !== "working") this.#progress.show(answer.status);
      // Unless the user did it, it was stopped for a change or while out of sight.
      mustRestart = state === "stopped" && !this.#isStopped;
      if (state === "working" || mustRestart) continue;
      if (state === "done") this.#dropStale();
      this.#setWorking(false);
      this.#topic.onFault(fault);
      return;
    }
  }

  /** @param {{stop?: boolean, restart?: boolean}} flags */
  #ask(flags) {
    const asker = `${TAB} ${this.#topic.name}`;
    const have = { question: this.#question, parts: this.#parts };
    return post(this.#topic.name, { ...this.#options, asker, ...have, ...flags });
  }

  /** @param {{question: string, from: number, parts: Part[], status: any}} answer */
  #take({ question, from, parts, status }) {
    if (question !== this.#question) this.#isStopped = false;
    if (from === 0) this.markStale();
    this.#question = question;
    this.#parts = from + parts.length;
    for (const part of parts) this.#show(part);
    if (parts.length > 0) this.#topic.onFault(undefined);
    this.#goOn.hidden = !(status.state === "stopped" && this.#isStopped);
  }

  /** @param {Part} part */
  #show(part) {
    const key = `${part.kind} ${part.position}`;
    const order = this.#topic.kinds.indexOf(part.kind) + part.position / 1000;
    const element = this.#topic.draw(part);
    const old = this.#shown.get(key)?.element;
    const hadFocus = old?.contains(document.activeElement);
    const later = [...this.#shown.values()].filter((shown) => shown.order > order);
    const [next] = later.sort((a, b) => a.order - b.order);
    if (old) old.replaceWith(element);
    else this.#topic.root.insertBefore(element, next?.element ?? null);
    if (hadFocus) element.querySelector("select")?.focus({ preventScroll: true });
    this.#shown.set(key, { order, element });
  }

  #dropStale() {
    for (const [key, { element }] of this.#shown) {
      if (!element.classList.contains("stale")) continue;
      element.remove();
      this.#shown.delete(key);
    }
  }

  /** @param {Record<string, number>} counts By kind of part, how many can still come. */
  dropBeyond(counts) {
    for (const [key, { element }] of this.#shown) {
      const [kind, position] = key.split(" ");
      if (Number(position) < (counts[kind] ?? Infinity)) continue;
      element.remove();
      this.#shown.delete(key);
    }
  }

  markStale() {
    for (const { element } of this.#shown.values()) element.classList.add("stale");
  }

  /** @param {boolean} isWorking */
  #setWorking(isWorking) {
    this.#isWorking = isWorking;
    this.#topic.root.ariaBusy = `${isWorking}`;
  }

  #stopByHand() {
    this.#isStopped = true;
    this.#ask({ stop: true }).catch(showError);
  }

  /** Ends the work, until the next `follow`. */
  rest() {
    if (!this.#isWorking) return;
    this.#latest++;
    this.#setWorking(false);
    this.#progress.show({ state: "stopped" });
    this.#ask({ stop: true }).catch(showError);
  }

  /** For when there is nothing to answer. What is shown stays, as out of date. */
  giveUp() {
    this.rest();
    this.markStale();
    this.#question = "";
  }
}
