// One control for one key: a text box, a drop-down list or tick boxes, as its definition asks.
//
// Whatever it looks like, a control deals in text, as one would type it. The server reads that text.

import { box, button, fill, make, note } from "./dom.js";
import { timeSteps } from "./steps.js";

/** @import {Field} from "./api.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {(text: string) => void} show Sets what it shows, which does not count as input.
 */

/**
 * @typedef {(text: string, isTyped?: boolean) => void} OnInput
 * Takes a control's whole text, each time the user changes it, and whether that was by a key.
 */

/** A list whose usual value has more letters than this gets several lines. */
const LONG_LIST = 30;

/**
 * The value of the choice that a text names, however it is written. Any other text stays itself.
 * @param {Field} field
 * @param {string} text
 */
function choiceValue(field, text) {
  const plain = text.trim().toLowerCase();
  const choice = field.choices.find(({ value, label }) => value === plain || label === plain);
  return choice?.value ?? text.trim();
}

/**
 * @param {Field} field
 * @param {OnInput} onInput
 * @returns {Control}
 */
function dropDown(field, onInput) {
  const element = make("select", { onchange: () => onInput(element.value) });
  const unset = { value: "", label: field.usual ? `(${field.usual})` : "" };

  /** @param {string} text */
  function show(text) {
    const value = choiceValue(field, text);
    const choices = [unset, ...field.choices];
    // What the text says is shown even if it is no choice, so that it can be mended.
    if (!choices.some((choice) => choice.value === value)) choices.push({ value, label: value });
    fill(element, ...choices.map(({ value, label }) => make("option", { value }, label)));
    element.value = value;
  }
  return { element, show };
}

/**
 * @param {Field} field
 * @param {OnInput} onInput
 * @returns {Control}
 */
function checkboxes(field, onInput) {
  const element = make("div", { className: "ticks", role: "group" });
  /** @type {HTMLInputElement[]} */
  const ticks = [];
  for (const { value, label } of field.choices) {
    const tick = make("input", { type: "checkbox", value, onchange: sendTicked });
    ticks.push(tick);
    element.append(make("label", {}, tick, label));
  }

  function sendTicked() {
    const values = ticks.filter((tick) => tick.checked).map((tick) => tick.value);
    onInput(values.join(", "));
  }

  /** @param {string} text */
  function show(text) {
    const values = text.split(",").map((item) => choiceValue(field, item));
    for (const tick of ticks) tick.checked = values.includes(tick.value);
  }
  return { element, show };
}

/**
 * @param {Field} field
 * @param {OnInput} onInput
 * @returns {Control}
 */
function textInput(field, onInput) {
  const isList = field.shape === "list";
  // A text area also takes a pasted column.
  const element =
    isList && field.usual.length > LONG_LIST
      ? make("textarea", { rows: 3 })
      : make("input", { type: "text", autocomplete: "off" });
  element.placeholder = isList ? "none" : field.usual;
  element.spellcheck = false;

  element.oninput = (event) => {
    // A sign is only the start of a number.
    const isEmpty = field.shape !== "text" && /^[\s+-]*$/.test(element.value);
    onInput(isEmpty ? "" : element.value, event instanceof InputEvent);
  };
  element.onkeydown = (event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step || !field.range) return;
    stepNumber(element, field, step);
    event.preventDefault();
  };

  /** @param {string} text */
  function show(text) {
    element.value = text;
  }
  return { element, show };
}

/**
 * Raises or lowers a number within its range, as if that had been typed.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {Field} field
 * @param {number} step
 */
function stepNumber(input, { range, usual }, step) {
  if (!range) return;
  const current = Number(input.value || usual) || 0;
  input.value = `${Math.min(Math.max(current + step, range.least), range.most)}`;
  input.dispatchEvent(new Event("input"));
}

/**
 * A whole number's control between its two buttons.
 * @param {Field} field
 * @param {Control} control
 */
export function stepper(field, control) {
  const input = /** @type {HTMLInputElement} */ (control.element);
  const lower = button("−", () => stepNumber(input, field, -1));
  const raise = button("+", () => stepNumber(input, field, 1));
  lower.ariaLabel = `Lower ${field.label}`;
  raise.ariaLabel = `Raise ${field.label}`;
  // The keyboard has the arrow keys for this.
  lower.tabIndex = -1;
  raise.tabIndex = -1;
  return box("stepper", lower, input, raise);
}

/**
 * @param {Field} field
 * @param {OnInput} onInput
 * @returns {Control}
 */
export function makeControl(field, onInput) {
  const isListOfLists = field.usual.startsWith("[[");
  if (isListOfLists) return timeSteps(onInput);
  if (field.choices.length === 0) return textInput(field, onInput);
  return field.shape === "many" ? checkboxes(field, onInput) : dropDown(field, onInput);
}

let nextId = 0;

/**
 * A control with its label above it and its help below.
 * @param {Field} field
 * @param {Control} control
 * @param {object} [parts]
 * @param {HTMLElement} [parts.wrapper] Holds the control and stands in its place, as a stepper does.
 * @param {HTMLElement} [parts.after] Stands after the control, as a button to remove it does.
 */
export function labelled(field, { element }, { wrapper = element, after } = {}) {
  element.id = `field-${nextId++}`;
  const label = make("label", { htmlFor: element.id, id: `${element.id}-label` }, field.label);
  element.setAttribute("aria-labelledby", label.id);
  const whole = box("field", label, wrapper, after);
  if (field.help) {
    const help = note(field.help);
    help.id = `${element.id}-help`;
    element.setAttribute("aria-describedby", help.id);
    whole.append(help);
  }
  return whole;
}
