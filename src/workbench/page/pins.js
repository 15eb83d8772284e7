// The buttons that keep other rules in view: the starting ones, and up to two that are pinned.

import { box, button, byId, fill, findAll, removeButton } from "./dom.js";
import { send } from "./store.js";

/** @import {View} from "./api.js" */

const PIN_NAMES = ["A", "B"];

/** What the buttons were made for, as JSON. */
let builtFor = "";

/** @param {string[]} pins */
function addPinButton(pins) {
  const name = PIN_NAMES.find((candidate) => !pins.includes(candidate));
  const text = name ? `Pin these rules as ${name}` : "Two are pinned";
  return button(text, () => send({ do: "pin", name }), {
    disabled: !name,
    title: "Keep them in view while you try others",
  });
}

/** @param {string} name */
function pinButtons(name) {
  return box(
    "pin",
    button(`Go back to ${name}`, () => send({ do: "go-back", name })),
    removeButton(`pin ${name}`, () => send({ do: "unpin", name })),
  );
}

/** @param {View} view */
export function showPins({ pins, is_at_start }) {
  const wanted = JSON.stringify([pins, is_at_start]);
  if (wanted === builtFor) return;
  builtFor = wanted;
  const restart = button("Start from here", () => send({ do: "start-from-here" }), {
    disabled: is_at_start,
    title: "Make these the starting rules, which the others are shown against",
  });
  const root = byId("pins");
  const hadFocus = root.contains(document.activeElement);
  fill(root, addPinButton(pins), ...pins.map(pinButtons), restart);
  if (hadFocus) findAll(root, "button:enabled")[0]?.focus({ preventScroll: true });
}
