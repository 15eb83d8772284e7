// Reads the form's controls, and checks what was typed.

import { element, tables } from "./tables.js";

export const form = /** @type {HTMLFormElement} */ (element("pair"));
export const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);

/** @type {(name: string) => HTMLInputElement} */
export const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @type {(name: string) => boolean} */
export const isTicked = (name) => control(name).checked;
/** @type {(name: string) => boolean} */
export const isBlank = (name) => control(name).value.trim() === "";

/** A number with a decimal point or a decimal comma. */
const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/;
/** "1,500" could be one and a half, or fifteen hundred. */
const AMBIGUOUS_COMMA = /^[1-9]\d{0,2},\d{3}$/;

/**
 * Numbers are typed as text, since a browser's own field drops the comma of 1,5 and keeps 15.
 * @param {string} name
 * @returns {number} NaN if it cannot be read.
 */
export function numberIn(name) {
  const text = control(name).value.trim().replace(/[−–]/, "-");
  if (!DECIMAL.test(text) || AMBIGUOUS_COMMA.test(text)) return Number.NaN;
  return Number(text.replace(",", "."));
}

/** 1.4 years is 511 days, though 1.4 * 365 is a hair under. */
const HAIR = 1e-9;

const typedDays = () => numberIn("downtime") * numberIn("unit");

/** @returns {number} The whole days that fit in the downtime, as on the command line. */
export const downtimeDays = () => Math.floor(typedDays() + HAIR);

/** Says what the downtime comes to, if a part of a day is dropped. */
export function showWholeDays() {
  const days = downtimeDays();
  const isRounded = days >= 0 && typedDays() - days > HAIR;
  const wholeDays = days === 1 ? "1 whole day" : `${days} whole days`;
  element("whole-days").textContent = isRounded ? `That is ${wholeDays}.` : "";
}

/**
 * @param {HTMLInputElement} input
 * @returns {string} The first line of its label. A list's label goes on to hold the options.
 */
export function labelOf(input) {
  const text = input.labels?.[0].textContent ?? "";
  return text.trim().split("\n")[0].trim();
}

/**
 * @param {HTMLInputElement} input
 * @returns {string | undefined} What is wrong with its value, if anything.
 */
function errorIn(input) {
  const value = numberIn(input.name);
  if (input.name === "downtime") {
    if (value >= 0 && value * numberIn("unit") <= tables.mostDays) return undefined;
    return "The downtime must be a number such as 8 or 1.5, up to 100 years.";
  }
  const { min, max } = input.dataset;
  const takesNumber = min !== undefined;
  const isLeftToDefault = input.placeholder !== "" && isBlank(input.name);
  if (!takesNumber || isLeftToDefault) return undefined;
  if (Number.isInteger(value) && value >= Number(min) && value <= Number(max)) return undefined;
  return `${labelOf(input)} must be a whole number from ${min} to ${max}.`;
}

/**
 * Marks each control that cannot be read.
 * @returns {string | undefined} What is wrong with the first of them.
 */
export function validateForm() {
  let firstError;
  for (const input of controls) {
    const error = errorIn(input);
    input.ariaInvalid = String(error !== undefined);
    firstError ??= error;
  }
  return firstError;
}

/**
 * Makes the arrow keys step a number, as they would in a browser's own number field.
 * @param {KeyboardEvent} event
 */
function stepNumber(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step || input.dataset.min === undefined) return;
  const min = Number(input.dataset.min);
  const max = Number(input.dataset.max ?? Infinity);
  const stepped = (numberIn(input.name) || 0) + step;
  input.value = String(Math.min(Math.max(stepped, min), max));
  input.dispatchEvent(new Event("input", { bubbles: true }));
  event.preventDefault();
}

form.addEventListener("keydown", stepNumber);
form.addEventListener("submit", (event) => event.preventDefault());
