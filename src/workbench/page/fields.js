// One control for one key, whatever its definition asks for.

import { box, button, fill, make } from "./dom.js";
import { timeSteps } from "./steps.js";

/** @import {Field} from "./api.js" */

/**
 * @typedef {{element: HTMLElement, show: (text: string) => void}} Control
 * @typedef {(text: string) => void} Typed
 */

/** @type {(field: Field, text: string) => string} The choice that a text names, however it is written. */
function chosen(field, text) {
  const plain = text.trim().toLowerCase();
  const choice = field.choices.find(({ value, label }) => value === plain || label === plain);
  return choice?.value ?? text.trim();
}

/** @type {(field: Field, typed: Typed) => Control} */
function dropDown(field, typed) {
  const element = make("select", { onchange: () => typed(element.value) });
  const show = (/** @type {string} */ text) => {
    const value = chosen(field, text);
    const choices = [{ value: "", label: field.usual && `(${field.usual})` }, ...field.choices];
    // What the text says is shown even if it is no choice, so that it can be mended.
    if (!choices.some((choice) => choice.value === value)) choices.push({ value, label: value });
    fill(element, ...choices.map(({ value, label }) => make("option", { value }, label)));
    element.value = value;
  };
  return { element, show };
}

/** @type {(field: Field, typed: Typed) => Control} */
function checkboxes(field, typed) {
  const ticked = () => boxes.filter((tick) => tick.checked).map((tick) => tick.value);
  const boxes = field.choices.map(({ value }) =>
    make("input", { type: "checkbox", value, onchange: () => typed(ticked().join(", ")) }),
  );
  const labels = boxes.map((tick, index) => make("label", {}, tick, field.choices[index].label));
  const show = (/** @type {string} */ text) => {
    const values = text.split(",").map((item) => chosen(field, item));
    for (const tick of boxes) tick.checked = values.includes(tick.value);
  };
  return { element: make("div", { className: "ticks", role: "group" }, ...labels), show };
}

/** @type {(field: Field, typed: Typed) => Control} */
function textInput(field, typed) {
  const isLong = field.shape === "list" && field.usual.length > 30;
  const element = isLong
    ? make("textarea", { rows: 3 })
    : make("input", { type: "text", autocomplete: "off" });
  Object.assign(element, {
    placeholder: field.shape === "list" ? "none" : field.usual,
    spellcheck: false,
  });
  // An emptied field loses its key and its comment, so that waits until it is left.
  const isEmpty = () => /^[\s+-]*$/.test(element.value);
  element.oninput = () => {
    if (!isEmpty()) typed(element.value);
  };
  element.onchange = () => {
    if (isEmpty()) typed(element.value);
  };
  element.onkeydown = (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by || !field.range) return;
    nudge(element, field, by);
    event.preventDefault();
  };
  return { element, show: (text) => Object.assign(element, { value: text }) };
}

/** @type {(input: HTMLInputElement | HTMLTextAreaElement, field: Field, by: number) => void} */
function nudge(input, { range, usual }, by) {
  if (!range) return;
  const { least, most } = range;
  const current = Number(input.value || usual) || 0;
  input.value = `${Math.min(Math.max(current + by, least), most)}`;
  input.dispatchEvent(new Event("input"));
}

/** @type {(field: Field, control: Control) => HTMLElement} A whole number between its two buttons. */
export function stepper(field, { element }) {
  const input = /** @type {HTMLInputElement} */ (element);
  /** @type {(sign: string, verb: string, by: number) => HTMLElement} */
  const step = (sign, verb, by) =>
    button(sign, () => nudge(input, field, by), {
      ariaLabel: `${verb} ${field.label}`,
      tabIndex: -1,
    });
  return box("stepper", step("−", "Lower", -1), element, step("+", "Raise", 1));
}

/** @type {(field: Field, typed: Typed) => Control} */
export function makeControl(field, typed) {
  if (field.usual.startsWith("[[")) return timeSteps(typed);
  if (field.choices.length === 0) return textInput(field, typed);
  return field.shape === "many" ? checkboxes(field, typed) : dropDown(field, typed);
}

let nextId = 0;

/** @type {(field: Field, control: Control, shown?: HTMLElement, extra?: HTMLElement) => HTMLElement} */
export function labelled(field, { element }, { wrapper: shown = element, after: extra } = {}) {
  element.id = `field-${nextId++}`;
  const label = make("label", { htmlFor: element.id, id: `${element.id}-label` }, field.label);
  const help = field.help && make("p", { className: "note", id: `${element.id}-help` }, field.help);
  element.setAttribute("aria-labelledby", label.id);
  if (help) element.setAttribute("aria-describedby", help.id);
  return box("field", label, shown, extra, help);
}
