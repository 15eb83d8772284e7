// The tables that Tutelage worked out, and the controls that choose among them.

/**
 * @typedef {[label: string, value: number]} Line
 * @typedef {{days: number, committed: boolean, lines: Line[], phrase: string,
 *   restsOn: string | null}} Rung
 * @typedef {Rung & {difficulty: number, dieTotal: number, chance: string, costText: string,
 *   cost: number, teacherPays: string | null}} Session
 * @typedef {{taught: number, selfTaught: number, odds: [string, string, number, string | null][][],
 *   sessions: Rung[][], best: number[][][], say: Record<string, string> & {noSession: string[]}}} Sheet
 * @typedef {{pairKeys: string[], adds: number[], conditions: Line[][], sheets: Sheet[],
 *   pairs: Record<string, {conditions: number, sheets: [least: number, sheet: number][]}>,
 *   house: {key: string, label: string, value: number}[], modifier: string,
 *   specialization: number, mostDays: number, firstStart: number, firstShortfall: number,
 *   dieTotals: number[], dice: Record<string, string[]>, specialized: string, rules: string}} Tables
 */

/** @type {(id: string) => HTMLElement} */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Tables} */
export const tables = JSON.parse(part("tables").textContent ?? "");
export const form = /** @type {HTMLFormElement} */ (part("pair"));
export const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);

/** @type {(name: string) => HTMLInputElement} */
export const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @type {(name: string) => boolean} */
export const ticked = (name) => control(name).checked;

/**
 * Numbers are typed as text, since a browser's own field drops the comma of 1,5 and keeps 15.
 * @type {(name: string) => number}
 */
export function number(name) {
  const text = control(name).value.trim().replace(/[−–]/, "-");
  const isPlain = /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/.test(text) && !/^[1-9]\d{0,2},\d{3}$/.test(text);
  return isPlain ? Number(text.replace(",", ".")) : Number.NaN;
}

/** @type {(input: HTMLInputElement) => string} */
export const nameOf = (input) => input.labels?.[0].textContent?.trim().split("\n")[0].trim() ?? "";

/** @type {(input: HTMLInputElement) => string | undefined} */
function faultOf(input) {
  const [{ min, max }, value] = [input.dataset, number(input.name)];
  if (input.name === "downtime") {
    const fits = value >= 0 && value * number("unit") <= tables.mostDays;
    return fits ? undefined : "The downtime must be a number such as 8 or 1.5, up to 100 years.";
  }
  if (min === undefined || (input.placeholder && input.value.trim() === "")) return undefined;
  const fits = Number.isInteger(value) && value >= Number(min) && value <= Number(max);
  return fits ? undefined : `${nameOf(input)} must be a whole number from ${min} to ${max}.`;
}

/** @returns {string | undefined} What is wrong with the first control that cannot be read. */
export function fault() {
  const faults = controls.map(faultOf);
  for (const [index, input] of controls.entries()) input.ariaInvalid = `${Boolean(faults[index])}`;
  return faults.find(Boolean);
}

form.addEventListener("keydown", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step || input.dataset.min === undefined) return;
  const { min, max = Infinity } = input.dataset;
  const next = (number(input.name) || 0) + step;
  input.value = `${Math.min(Math.max(next, Number(min)), Number(max))}`;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  event.preventDefault();
});
form.addEventListener("submit", (event) => event.preventDefault());
