// The control for the time steps: a table whose rows say "up to so many days, this value".
//
// Its text is a TOML list of pairs, such as `[[1, 25], [7, 29]]`.

import { fill, make, onceButton, removeButton } from "./dom.js";

/** @import {Control, OnInput} from "./fields.js" */
/** @typedef {string[]} Step Its cells as they are typed, one for each heading. */

const HEADINGS = ["Up to days", "Time value"];

/**
 * What is no whole number is quoted, so that the text stays TOML.
 * @param {string} text
 */
function cellAsToml(text) {
  return /^-?(0|[1-9]\d*)$/.test(text) ? text : JSON.stringify(text);
}

/** @param {Step[]} steps */
function asToml(steps) {
  const rows = steps.map((step) => `[${step.map(cellAsToml).join(", ")}]`);
  return `[${rows.join(", ")}]`;
}

/**
 * @param {string} text
 * @returns {Step[]}
 */
function fromToml(text) {
  const innerLists = [...text.matchAll(/\[([^[\]]*)\]/g)];
  return innerLists.map(([, cells]) =>
    cells.split(",").map((cell) => cell.trim().replaceAll('"', "")),
  );
}

/**
 * @param {HTMLTableRowElement} row
 * @returns {Step}
 */
function readRow(row) {
  return [...row.querySelectorAll("input")].map((input) => input.value.trim());
}

/**
 * @param {OnInput} onInput
 * @returns {Control}
 */
export function timeSteps(onInput) {
  const body = make("tbody");
  const readSteps = () => [...body.rows].map(readRow);

  /**
   * @param {Step} step
   * @param {number} index
   */
  function makeRow(step, index) {
    const inputs = step.map((value, column) =>
      make("input", {
        type: "text",
        value,
        ariaLabel: `Step ${index + 1}: ${HEADINGS[column]}`,
        oninput: () => onInput(asToml(readSteps()), true),
      }),
    );
    const remove = removeButton(`step ${index + 1}`, () =>
      setSteps(readSteps().toSpliced(index, 1)),
    );
    const cells = [...inputs, remove].map((content) => make("td", {}, content));
    return make("tr", {}, ...cells);
  }

  /** @param {Step[]} steps */
  function setSteps(steps) {
    fill(body, ...steps.map(makeRow));
    onInput(asToml(steps));
  }

  function addStep() {
    const steps = readSteps();
    const last = steps.at(-1) ?? ["0", "0"];
    setSteps([...steps, last.map((text) => `${Number(text) + 1}`)]);
  }

  const headings = make("tr", {}, ...HEADINGS.map((text) => make("th", {}, text)), make("td"));
  const table = make("table", {}, make("thead", {}, headings), body);
  const add = onceButton("Add a step", addStep);
  return {
    element: make("div", { className: "steps", role: "group" }, table, add),
    show: (text) => fill(body, ...fromToml(text).map(makeRow)),
  };
}
