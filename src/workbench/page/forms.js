// Controls that are tied to a place in the scenario or the rules, and errors that stand at them.

import { fill, make } from "./dom.js";
import { makeControl } from "./fields.js";
import { currentFault, isPending, latest, sendEdits } from "./store.js";

/** @import {Fault, Field, Path, Values, FileRole} from "./api.js" */
/** @import {Control} from "./fields.js" */

/** @type {(path: Path) => string} */
export const pathKey = (path) => JSON.stringify(path);

/** @type {(key: string, fields: Field[]) => Field} A key that no definition knows is still shown, so that it can be mended. */
export const fieldFor = (key, fields) =>
  fields.find((field) => field.key === key) ?? {
    key,
    label: key,
    help: "",
    shape: "many",
    choices: [],
    range: null,
    usual: "",
    is_main: false,
  };

/** @type {(element: HTMLElement, path: Path) => HTMLElement} An error about that path may stand here. */
export function withPath(element, path) {
  element.dataset.path = pathKey(path);
  return element;
}

/** @type {(root: HTMLElement, fault: Fault | null | undefined) => HTMLElement | undefined} Returns where it stands. */
export function showFault(root, fault) {
  for (const old of root.querySelectorAll(".fault")) old.remove();
  for (const old of root.querySelectorAll("[aria-invalid]")) old.ariaInvalid = null;
  const places = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-path]")]);
  // Where nothing stands for its path, it goes to the nearest thing that holds it.
  let place;
  for (let path = fault?.path ?? []; path.length > 0 && !place; path = path.slice(0, -1)) {
    place = places.find((candidate) => candidate.dataset.path === pathKey(path));
  }
  if (!place || !fault) return undefined;
  place.ariaInvalid = "true";
  const message = make("p", { className: "fault" }, fault.message);
  const holder = place.closest(".field, .group, .card");
  if (holder?.matches(".card")) holder.firstElementChild?.after(message);
  else holder?.append(message);
  const folded = place.closest("details");
  if (folded) folded.open = true;
  return place;
}

/** A form is built anew only when its layout changes, so that typing is never disturbed. */
export class Form {
  /** @type {{path: Path, control: Control, shown?: string}[]} */
  #tied = [];
  #layout = "";
  #jumps = 0;
  /** @type {Path | undefined} The control to go to, once it is there. */
  focusNext;

  /**
   * @param {HTMLElement} root
   * @param {FileRole} role
   */
  constructor(root, role) {
    this.root = root;
    this.role = role;
  }

  /** @type {(path: Path, field: Field, emptied?: string) => Control} Emptying it takes the key out, unless it then holds `emptied`. */
  bind(path, field, emptied = "") {
    const made = makeControl(field, (text) => {
      tied.shown = undefined;
      sendEdits({
        role: this.role,
        path,
        do: "set",
        text: text.trim() || emptied,
        shape: field.shape,
      });
    });
    /** @type {{path: Path, control: Control, shown?: string}} */
    const tied = { path, control: made };
    withPath(made.element, path);
    this.#tied.push(tied);
    return made;
  }

  /** @type {(layout: unknown, build: () => HTMLElement[], values: Values) => void} */
  show(layout, build, values) {
    const active = /** @type {HTMLInputElement} */ (document.activeElement);
    const hasJumped = this.#jumps !== latest.jumps;
    this.#jumps = latest.jumps;
    if (JSON.stringify(layout) !== this.#layout) {
      this.#layout = JSON.stringify(layout);
      this.#rebuild(build, active, values);
    }
    for (const tied of this.#tied) {
      const text = values[pathKey(tied.path)] ?? "";
      const isInUse = tied.control.element.contains(document.activeElement) && !hasJumped;
      if (isInUse || text === tied.shown || isPending(this.role, tied.path)) continue;
      tied.control.show(text);
      tied.shown = text;
    }
    const fault = currentFault();
    showFault(this.root, fault?.role === this.role ? fault : null);
  }

  /** @type {(build: () => HTMLElement[], active: HTMLInputElement, values: Values) => void} */
  #rebuild(build, active, values) {
    const pane = this.root.closest("section") ?? this.root;
    const { scrollTop } = pane;
    const focusedPath = this.root.contains(active) ? active.dataset.path : undefined;
    const open = [...this.root.querySelectorAll("details")].map((details) => details.open);
    this.#tied = [];
    fill(this.root, ...build());
    for (const [index, details] of this.root.querySelectorAll("details").entries())
      details.open = open[index] ?? details.open;
    for (const { path, control } of this.#tied) control.show(values[pathKey(path)] ?? "");
    pane.scrollTop = scrollTop;
    const goal = this.focusNext ? pathKey(this.focusNext) : focusedPath;
    const element = this.#tied.find(({ path }) => pathKey(path) === goal)?.control.element;
    (element?.querySelector("input") ?? element)?.focus();
    if (
      element instanceof HTMLInputElement &&
      active instanceof HTMLInputElement &&
      goal === focusedPath
    ) {
      element.value = active.value;
      element.setSelectionRange(active.selectionStart, active.selectionEnd);
    } else if (element instanceof HTMLInputElement) element.select();
    if (element) this.focusNext = undefined;
  }
}
