// What has been entered in the Downtime tab, and the shapes of the server's answers about it.
//
// The draft keeps the entries, since dice that were rolled at the table cannot be rolled again.

import { entry, keepEntry } from "./store.js";

/**
 * @typedef {object} EnteredResult
 * @property {string} result Such as "success".
 * @property {string} session The one that it is for, in words.
 * @property {string} dice How they fell, if the workbench rolled them.
 */

/**
 * @typedef {object} Entries
 * @property {number} campaign Its position among the scenario's campaigns.
 * @property {number} adventure The one that this downtime comes before.
 * @property {string} stamp Of the campaign, as it was when the results were entered.
 * @property {string} length
 * @property {string[]} away
 * @property {[character: string, typed: string][]} awards
 * @property {EnteredResult[]} results
 */

/** @typedef {{usual: string, is_fixed: boolean}} Amount What the campaign says: a value, or dice. */

/**
 * @typedef {object} NextDowntime
 * @property {string} stamp Differs whenever the timetables could.
 * @property {number} adventure
 * @property {number} adventures
 * @property {Amount} length
 * @property {Amount} award
 * @property {boolean} awards_are_due
 */

/** @typedef {{row: number, key: string | null}} LogCell Rows are numbered from 0. */

/**
 * @typedef {object} LogFile
 * @property {"file"} kind
 * @property {string} name
 * @property {string} stamp Differs whenever its bytes do.
 * @property {string[]} columns
 * @property {number} first The number of the first of the `rows`. Those before it are not shown.
 * @property {Record<string, string>[]} rows
 * @property {string | null} [caution] About rows that may be a slip.
 * @property {LogCell | null} faulty_cell What the scenario is refused for, if that is here.
 */

/** @typedef {LogFile | {kind: "none", name: string} | {kind: "other", remark: string}} Log */

/**
 * @typedef {object} Standing Where a campaign stands. See downtime_tab.rs.
 * @property {string[] | null} campaigns Null while the scenario is at fault.
 * @property {Log} log
 * @property {string} [party] HTML.
 * @property {Record<string, string[]>} [names] The labels, under "character", "skill" and "teacher".
 * @property {string} [finished] In place of the `next` downtime.
 * @property {NextDowntime} [next]
 */

/**
 * @typedef {object} Timetable
 * @property {string} picture SVG.
 * @property {string} text HTML, as are the next two.
 * @property {string} remarks
 * @property {string} page
 * @property {{session: string, terms: string, results: string[]} | null} next The session to roll.
 * @property {{dice: string, result: string} | null} rolled
 * @property {string} command
 */

export const entries = /** @type {Entries} */ ({});

let entryKey = "";

/**
 * Empties the form and the results.
 * @param {number} campaign
 * @param {number} adventure
 */
export function clearEntries(campaign, adventure) {
  /** @type {Entries} */
  const blank = { campaign, adventure, stamp: "", length: "", away: [], awards: [], results: [] };
  Object.assign(entries, blank);
}

/**
 * Takes up what the draft keeps for a scenario.
 * @param {string} scenario Its file's name.
 * @returns {boolean} Whether that is not what was in use, as when another tab has entered something.
 */
export function useEntriesOf(scenario) {
  const before = JSON.stringify([entryKey, entries]);
  entryKey = `downtime on ${scenario}`;
  clearEntries(0, 0);
  Object.assign(entries, entry(entryKey));
  return JSON.stringify([entryKey, entries]) !== before;
}

export function keepEntries() {
  keepEntry(entryKey, entries);
}

/** The entries as the server takes them. */
export function enteredForm() {
  const { campaign, stamp, length, away } = entries;
  const results = entries.results.map(({ result }) => result);
  return { campaign, stamp, length, away, results, awards: Object.fromEntries(entries.awards) };
}
