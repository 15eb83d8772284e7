// One control for one key, whatever its definition asks for.

import { box, button, fill, make, remover } from "./dom.js";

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
function oneOf(field, typed) {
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
function someOf(field, typed) {
  const ticked = () => boxes.filter((own) => own.checked).map((own) => own.value);
  const boxes = field.choices.map(({ value }) =>
    make("input", { type: "checkbox", value, onchange: () => typed(ticked().join(", ")) }),
  );
  const labels = boxes.map((own, index) => make("label", {}, own, field.choices[index].label));
  const show = (/** @type {string} */ text) => {
    const values = text.split(",").map((own) => chosen(field, own));
    for (const own of boxes) own.checked = values.includes(own.value);
  };
  return { element: make("div", { className: "ticks", role: "group" }, ...labels), show };
}

/** @type {(field: Field, typed: Typed) => Control} */
function words(field, typed) {
  const isLong = field.shape === "list" && field.usual.length > 30;
  const element = isLong
    ? make("textarea", { rows: 3 })
    : make("input", { type: "text", autocomplete: "off" });
  Object.assign(element, {
    placeholder: field.shape === "list" ? "none" : field.usual,
    spellcheck: false,
  });
  // An emptied field loses its key and its comment, so that waits until it is left.
  element.oninput = () => /^[\s+-]*$/.test(element.value) || typed(element.value);
  element.onchange = () => /^[\s+-]*$/.test(element.value) && typed(element.value);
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
  input.value = `${Math.min(Math.max((Number(input.value || usual) || 0) + by, least), most)}`;
  input.dispatchEvent(new Event("input"));
}

/** @type {(field: Field, control: Control) => HTMLElement} A whole number between its two buttons. */
export function stepper(field, { element }) {
  const [less, more] = [-1, 1].map((by) =>
    button(by < 0 ? "−" : "+", () => nudge(/** @type {HTMLInputElement} */ (element), field, by), {
      ariaLabel: `${by < 0 ? "Lower" : "Raise"} ${field.label}`,
      tabIndex: -1,
    }),
  );
  return box("stepper", less, element, more);
}

/** @type {(typed: Typed) => Control} The time steps: up to so many days, this value. */
function steps(typed) {
  const body = make("tbody");
  const pairs = () =>
    [...body.rows].map((row) => [...row.querySelectorAll("input")].map((own) => own.value.trim()));
  const write = (/** @type {string[][]} */ all) => {
    const cell = (/** @type {string} */ text) =>
      /^-?(0|[1-9]\d*)$/.test(text) ? text : JSON.stringify(text);
    typed(`[${all.map((pair) => `[${pair.map(cell).join(", ")}]`).join(", ")}]`);
  };
  const draw = (/** @type {string[][]} */ all) => {
    const redraw = (/** @type {string[][]} */ others) => [draw(others), write(others)];
    const rows = all.map((pair, row) => {
      const cells = pair.map((value, column) =>
        make(
          "td",
          {},
          make("input", {
            type: "text",
            value,
            ariaLabel: `Step ${row + 1}: ${heads[column]}`,
            oninput: () => write(pairs()),
          }),
        ),
      );
      return make(
        "tr",
        {},
        ...cells,
        make(
          "td",
          {},
          remover(`step ${row + 1}`, () => redraw(pairs().toSpliced(row, 1))),
        ),
      );
    });
    fill(body, ...rows);
    more.onclick = () =>
      redraw([...pairs(), (pairs().at(-1) ?? ["0", "0"]).map((text) => `${Number(text) + 1}`)]);
  };
  const heads = ["Up to days", "Time value"];
  const more = make("button", { type: "button" }, "Add a step");
  const head = make(
    "thead",
    {},
    make("tr", {}, ...heads.map((text) => make("th", {}, text)), make("td")),
  );
  const element = make(
    "div",
    { className: "steps", role: "group" },
    make("table", {}, head, body),
    more,
  );
  const show = (/** @type {string} */ text) =>
    draw(
      [...text.matchAll(/\[([^[\]]*)\]/g)].map(([, pair]) =>
        pair.split(",").map((own) => own.trim().replaceAll('"', "")),
      ),
    );
  return { element, show };
}

/** @type {(field: Field, typed: Typed) => Control} */
export function control(field, typed) {
  if (field.usual.startsWith("[[")) return steps(typed);
  if (field.choices.length === 0) return words(field, typed);
  return field.shape === "many" ? someOf(field, typed) : oneOf(field, typed);
}

let count = 0;

/** @type {(field: Field, control: Control, shown?: HTMLElement, extra?: HTMLElement) => HTMLElement} */
export function labelled(field, { element }, shown = element, extra = undefined) {
  element.id = `field-${count++}`;
  const label = make("label", { htmlFor: element.id, id: `${element.id}-label` }, field.label);
  const help = field.help && make("p", { className: "note", id: `${element.id}-help` }, field.help);
  element.setAttribute("aria-labelledby", label.id);
  if (help) element.setAttribute("aria-describedby", help.id);
  return box("field", label, shown, extra, help);
}
