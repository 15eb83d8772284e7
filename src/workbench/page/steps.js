// The control for the time steps: a table whose rows say "up to so many days, this value".

import { button, fill, make, removeButton } from "./dom.js";

/** @import {Control, Typed} from "./fields.js" */
/** @typedef {string[]} Step Its cells as they are typed, one for each heading. */

const HEADINGS = ["Up to days", "Time value"];

/** @type {(steps: Step[]) => string} What is no whole number is quoted, so that the text stays TOML. */
function asToml(steps) {
  const cell = (/** @type {string} */ text) =>
    /^-?(0|[1-9]\d*)$/.test(text) ? text : JSON.stringify(text);
  const rows = steps.map((step) => `[${step.map(cell).join(", ")}]`);
  return `[${rows.join(", ")}]`;
}

/** @type {(text: string) => Step[]} */
function fromToml(text) {
  const innerLists = [...text.matchAll(/\[([^[\]]*)\]/g)];
  return innerLists.map(([, cells]) =>
    cells.split(",").map((cell) => cell.trim().replaceAll('"', "")),
  );
}

/** @type {(typed: Typed) => Control} */
export function timeSteps(typed) {
  const body = make("tbody");
  const read = () =>
    [...body.rows].map((row) =>
      [...row.querySelectorAll("input")].map((input) => input.value.trim()),
    );

  /** @type {(step: Step, index: number) => HTMLElement} */
  function row(step, index) {
    const inputs = step.map((value, column) =>
      make("input", {
        type: "text",
        value,
        ariaLabel: `Step ${index + 1}: ${HEADINGS[column]}`,
        oninput: () => typed(asToml(read())),
      }),
    );
    const remove = removeButton(`step ${index + 1}`, () => replace(read().toSpliced(index, 1)));
    return make("tr", {}, ...[...inputs, remove].map((content) => make("td", {}, content)));
  }

  /** @param {Step[]} steps */
  function replace(steps) {
    fill(body, ...steps.map(row));
    typed(asToml(steps));
  }

  function addStep() {
    const steps = read();
    const last = steps.at(-1) ?? ["0", "0"];
    replace([...steps, last.map((text) => `${Number(text) + 1}`)]);
  }

  const headings = make("tr", {}, ...HEADINGS.map((text) => make("th", {}, text)), make("td"));
  const table = make("table", {}, make("thead", {}, headings), body);
  return {
    element: make(
      "div",
      { className: "steps", role: "group" },
      table,
      button("Add a step", addStep),
    ),
    show: (text) => fill(body, ...fromToml(text).map(row)),
  };
}
