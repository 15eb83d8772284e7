// Which keys the scenario's forms show, and the menu that adds one.
//
// A form shows a table's main keys, those that its text sets, and those that the user asked for. A
// key stays in view when it is emptied, although the text then lacks it, until the user removes it.

import { make } from "./dom.js";
import { pathKey } from "./forms.js";

/** @import {Field, Path} from "./api.js" */
/** @import {Form} from "./forms.js" */

/** For each table or group, the keys that are in view, in the order in which they came. */
export class KeysInView {
  /** @type {Map<string, string[]>} By `pathKey`. */
  #keys = new Map();
  #form;
  #redraw;

  /**
   * @param {Form} form
   * @param {() => void} redraw Shows the form again.
   */
  constructor(form, redraw) {
    this.#form = form;
    this.#redraw = redraw;
  }

  /**
   * Those in view at the `path`, followed by any of the `others` that are not.
   * @param {Path} path
   * @param {string[]} others
   */
  at(path, others = []) {
    const keys = this.#keys.get(pathKey(path)) ?? [];
    return [...new Set([...keys, ...others])];
  }

  /**
   * Puts the `keys` in view, and returns all that are.
   * @param {Path} path
   * @param {string[]} keys
   */
  include(path, keys) {
    const all = this.at(path, keys);
    this.#keys.set(pathKey(path), all);
    return all;
  }

  /**
   * Shows one more key at once.
   * @param {Path} path
   * @param {string} key
   * @param {Path} focus The control to go to.
   */
  reveal(path, key, focus) {
    this.include(path, [key]);
    this.#form.focusNext = focus;
    this.#redraw();
  }

  /**
   * @param {Path} path
   * @param {string} key
   */
  hide(path, key) {
    const others = this.at(path).filter((other) => other !== key);
    this.#keys.set(pathKey(path), others);
  }

  clear() {
    this.#keys.clear();
  }
}

/**
 * A drop-down list of those `fields` whose keys are not `taken`.
 * @param {string} title
 * @param {Field[]} fields
 * @param {string[]} taken
 * @param {(key: string) => void} add
 */
export function addMenu(title, fields, taken, add) {
  const menu = make("select", { ariaLabel: title }, make("option", { value: "" }, `${title}…`));
  for (const { key, label, help } of fields) {
    if (!taken.includes(key)) menu.append(make("option", { value: key, title: help }, label));
  }

  function addChosen() {
    if (menu.value) add(menu.value);
  }

  // Arrow keys change a closed list at each step, so by keyboard the choice waits for Enter.
  let isStepping = false;
  menu.onkeydown = ({ key }) => {
    isStepping = key !== "Enter" && key !== " ";
    if (key === "Enter") addChosen();
  };
  menu.onpointerdown = () => {
    isStepping = false;
  };
  menu.onchange = () => {
    if (!isStepping) addChosen();
  };
  return menu;
}
