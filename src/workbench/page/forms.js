// Controls that are bound to a place in the scenario or the rules, and errors that stand at them.
//
// A view comes after every keystroke, and must not disturb the typing. So a form is built anew only
// when its layout changes, and even then the focus, the selection and the scrolling are put back.
// Otherwise only the values change, in those controls that are not in use.

import { askUser, faultNote, fill, findAll, make } from "./dom.js";
import { makeControl } from "./fields.js";
import { currentFault, isPending, latest, send, TAB } from "./store.js";

/** @import {Edit, Fault, Field, FileRole, Path, Values} from "./api.js" */
/** @import {Control} from "./fields.js" */

/**
 * @typedef {object} Binding
 * @property {Path} path
 * @property {Control} control
 * @property {string} [shown] The text that it was last given, unless the user has typed since.
 */

/** Counts the user's moves from one control to another, each of which ends a stretch of typing. */
let visits = 0;
let visitedPath = "";
addEventListener("focusin", ({ target }) => {
  const control = target instanceof Element ? target.closest("[data-path]") : null;
  const path = control instanceof HTMLElement ? (control.dataset.path ?? "") : "";
  // A form that is built anew puts the focus back, which is no move.
  if (path !== visitedPath) visits++;
  visitedPath = path;
});

/**
 * A path as the text that its value is found under.
 * @param {Path} path
 */
export function pathKey(path) {
  return JSON.stringify(path);
}

/**
 * A field with no definition but its key, in which anything can be typed.
 * @param {string} key
 * @returns {Field}
 */
export function bareField(key) {
  return {
    key,
    label: key,
    help: "",
    shape: "many",
    choices: [],
    range: null,
    usual: "",
    is_main: false,
  };
}

/**
 * A key that no definition knows still gets a field, so that it can be mended.
 * @param {string} key
 * @param {Field[]} fields
 */
export function fieldFor(key, fields) {
  return fields.find((field) => field.key === key) ?? bareField(key);
}

/**
 * Marks the element as the place where an error about that `path` stands.
 * @param {HTMLElement} element
 * @param {Path} path
 */
export function withPath(element, path) {
  element.dataset.path = pathKey(path);
  return element;
}

/**
 * The element for the `path`, or else for the nearest thing that holds it.
 * @param {HTMLElement} root
 * @param {Path} path
 */
function nearestPlace(root, path) {
  const places = findAll(root, "[data-path]");
  for (let length = path.length; length > 0; length--) {
    const key = pathKey(path.slice(0, length));
    const place = places.find((candidate) => candidate.dataset.path === key);
    if (place) return place;
  }
  return undefined;
}

/**
 * Takes away the last error, and shows this one if there is one.
 * @param {HTMLElement} root
 * @param {Fault | null | undefined} fault
 * @returns {boolean} Whether it has a place under the `root`.
 */
export function showFault(root, fault) {
  for (const old of findAll(root, ".fault")) old.remove();
  for (const old of findAll(root, "[aria-invalid]")) old.ariaInvalid = null;
  if (!fault) return false;
  const place = nearestPlace(root, fault.path ?? []);
  if (!place) return false;

  place.ariaInvalid = "true";
  const message = faultNote(fault.message);
  const holder = place.closest(".field, .group, .card");
  // A card is long, so its error goes under its title.
  if (holder?.matches(".card")) holder.firstElementChild?.after(message);
  else holder?.append(message);
  const section = place.closest("details");
  if (section) section.open = true;
  return true;
}

/** The controls of one file. */
export class Form {
  /** @type {Binding[]} */
  #bindings = [];
  /** As JSON. */
  #layout = "";
  #jumpsSeen = 0;
  /** @type {Path | undefined} The control to go to, once it is there. */
  focusNext;
  /** Takes what is typed between a click that adds something and the arrival of its control. */
  #typedAhead = make("input", {
    type: "text",
    className: "typed-ahead",
    tabIndex: -1,
    ariaLabel: "Name",
  });

  /**
   * @param {HTMLElement} root
   * @param {FileRole} role
   */
  constructor(root, role) {
    this.root = root;
    this.role = role;
  }

  /**
   * Makes a control that shows the value at the `path`, and edits it.
   * @param {Path} path
   * @param {Field} field
   * @param {string} whenEmptied What an emptied control stands for. With "", its key is removed.
   */
  bind(path, field, whenEmptied = "") {
    const control = makeControl(field, (typed, isTyped) => {
      binding.shown = undefined;
      const text = typed.trim() || whenEmptied;
      const typing = isTyped ? `${TAB} ${visits} ${this.role} ${pathKey(path)}` : undefined;
      send({
        do: "edit",
        edits: [{ role: this.role, path, do: "set", text, shape: field.shape }],
        typing,
      });
    });
    /** @type {Binding} */
    const binding = { path, control };
    withPath(control.element, path);
    this.#bindings.push(binding);
    return control;
  }

  /**
   * Adds something, and goes to its first control.
   * @param {Path} focus
   * @param {Edit[]} edits
   */
  async add(focus, ...edits) {
    // Two quick taps are no double click, but both would add the same name.
    if (this.#typedAhead.isConnected && `${focus}` === `${this.focusNext}`) return;
    this.focusNext = focus;
    this.#typedAhead.value = "";
    document.body.append(this.#typedAhead);
    this.#typedAhead.focus({ preventScroll: true });
    await send({ do: "edit", edits });
    this.#typedAhead.remove();
  }

  /**
   * Takes keys, rows or tables out of the file, as one step to undo. If other things depend on them,
   * it asks first.
   * @param {string} what Such as "teacher 2".
   * @param {Path[]} paths
   */
  async remove(what, ...paths) {
    if (paths.some((path) => isPending(this.role, path) && typeof path.at(-1) === "number")) return;
    /** @type {Edit[]} */
    const edits = paths.map((path) => ({ role: this.role, path, do: "remove" }));
    const reply = await send({ do: "edit", edits });
    if (reply.outcome !== "has_dependents") return;
    const { revision } = latest.view;
    const list = make("ul", {}, ...reply.dependents.map((text) => make("li", {}, text)));
    const choice = await askUser(
      `These depend on ${what}, and would go with it:`,
      ["Keep it", "Remove all of it"],
      list,
    );
    // Another tab may have moved the rows meanwhile.
    if (choice === "Remove all of it" && latest.view.revision === revision) {
      await send({ do: "edit", edits, with_dependents: true });
    }
  }

  /**
   * @param {unknown} layout Anything that differs, as JSON, when other controls are needed.
   * @param {() => HTMLElement[]} build Makes the controls, with `bind`.
   * @param {Values} values
   */
  show(layout, build, values) {
    const hasJumped = this.#jumpsSeen !== latest.jumps;
    this.#jumpsSeen = latest.jumps;
    if (JSON.stringify(layout) !== this.#layout) {
      this.#layout = JSON.stringify(layout);
      this.#rebuild(build, values);
    }
    for (const binding of this.#bindings) {
      const text = values[pathKey(binding.path)] ?? "";
      const isInUse = binding.control.element.contains(document.activeElement) && !hasJumped;
      const isRefused = `${latest.refusal?.path}` === `${binding.path}`;
      if (isInUse || isRefused || text === binding.shown || isPending(this.role, binding.path))
        continue;
      binding.control.show(text);
      binding.shown = text;
    }
    const faults = [latest.refusal, currentFault()];
    showFault(
      this.root,
      faults.find((fault) => fault?.role === this.role),
    );
  }

  /**
   * @param {() => HTMLElement[]} build
   * @param {Values} values
   */
  #rebuild(build, values) {
    const pane = this.root.closest("section") ?? this.root;
    const { scrollTop } = pane;
    const active = /** @type {HTMLElement | null} */ (document.activeElement);
    const focused = this.root.contains(active) ? active : null;
    const sections = () => [...this.root.querySelectorAll("details")];
    const wereOpen = sections().map((section) => section.open);

    this.#bindings = [];
    fill(this.root, ...build());
    for (const { path, control } of this.#bindings) control.show(values[pathKey(path)] ?? "");

    for (const [index, section] of sections().entries()) {
      section.open = wereOpen[index] ?? section.open;
    }
    pane.scrollTop = scrollTop;
    this.#restoreFocus(focused);
  }

  /** @param {HTMLElement | null} old The control that had the focus before the form was rebuilt. */
  #restoreFocus(old) {
    /** @param {string | undefined} key */
    const controlAt = (key) =>
      this.#bindings.find(({ path }) => pathKey(path) === key)?.control.element;
    const next = this.focusNext && controlAt(pathKey(this.focusNext));
    if (next) this.focusNext = undefined;
    const element = next ?? controlAt(old?.dataset.path);
    if (!element) return;
    (element.querySelector("input") ?? element).focus();
    if (!(element instanceof HTMLInputElement)) return;
    if (old instanceof HTMLInputElement && old.dataset.path === element.dataset.path) {
      // The user may have typed on since the view was asked for.
      element.value = old.value;
      element.setSelectionRange(old.selectionStart, old.selectionEnd);
    } else if (this.#typedAhead.isConnected && this.#typedAhead.value) {
      element.value = this.#typedAhead.value;
      element.dispatchEvent(new InputEvent("input"));
    } else {
      element.select();
    }
  }
}
