// The form as a link: kept in the address, shared, and read back. It also starts the page.
//
// After its "#", a link has `rules=` with the rules' fingerprint, and then `name=value` for each
// control. A box that is not ticked is left out, and so is a blank fee. Players keep links, so this
// form must stay readable.

import { showProblem, updateAdvice } from "./advice.js";
import { controls, form, labelOf, validateForm } from "./form.js";
import { element, tables } from "./tables.js";

/** Safari refuses more than a few changes of address in a second. */
const ADDRESS_PAUSE_MS = 500;
const HOUSE_ROW_PREFIX = "house.";
const IS_ONLINE = location.protocol.startsWith("http");

const sharedField = /** @type {HTMLInputElement} */ (element("shared"));
let addressTimer = 0;
let addressChangedAt = -Infinity;
/**
 * What was not understood in the last link. It stands in place of the advice until the player
 * accepts the form.
 * @type {string[]}
 */
let linkProblems = [];

/** @type {(input: HTMLInputElement) => boolean} */
const isInEveryLink = (input) => input.type !== "checkbox" && input.name !== "fee";

/** @returns {string} The part of a link after its "#". */
function formAsFragment() {
  const fields = new URLSearchParams({ rules: tables.rulesFingerprint });
  for (const input of controls) {
    if (input.type === "checkbox") {
      if (input.checked) fields.append(input.name, "true");
    } else if (input.value !== "" || isInEveryLink(input)) {
      fields.append(input.name, input.value);
    }
  }
  // A field that no link can lack goes last, so that a link that was cut short shows it.
  const unit = fields.get("unit") ?? "";
  fields.delete("unit");
  fields.append("unit", unit);
  return fields.toString();
}

/**
 * @typedef {object} LinkProblems What was not understood in a link, as sentences.
 * @property {string[]} otherRules It is sound, but comes from a page with other rules.
 * @property {string[]} damage
 */

/**
 * Sets a control from one field of a link.
 * @param {HTMLInputElement} input
 * @param {string} value
 * @returns {boolean} Whether the control takes that value.
 */
function setControl(input, value) {
  if (input.type === "checkbox") {
    input.checked = value === "true";
    return value === "true" || value === "false";
  }
  const previous = input.value;
  input.value = value;
  // A list goes blank when it is given a value that it lacks.
  if (input.tagName === "SELECT" && input.value === "") {
    input.value = previous;
    return false;
  }
  return true;
}

/**
 * Sets the whole form from a link, as far as that can be done.
 * @param {string} fragment The part after its "#". If that is empty, the form gets its defaults.
 * @returns {LinkProblems}
 */
function fillForm(fragment) {
  const fields = new URLSearchParams(fragment);
  const otherRules = [];
  const damage = [];
  form.reset();
  for (const [name, value] of fields) {
    const input = controls.find((input) => input.name === name);
    if (input) {
      if (!setControl(input, value)) damage.push(`"${value}" is no value of "${labelOf(input)}".`);
    } else if (name.startsWith(HOUSE_ROW_PREFIX)) {
      const row = name.slice(HOUSE_ROW_PREFIX.length).replaceAll("_", " ");
      otherRules.push(`This page has no house row "${row}".`);
    } else if (name !== "rules") {
      damage.push(`"${name}" is no choice here.`);
    } else if (value !== tables.rulesFingerprint) {
      otherRules.push("It was made under other rules than this page's.");
    }
  }
  const missing = controls.filter((input) => isInEveryLink(input) && !fields.has(input.name));
  if (fragment !== "" && missing.length > 0) {
    const labels = missing.map((input) => `"${labelOf(input)}"`).join(", ");
    damage.push(`It may be cut short, as it lacks ${labels}.`);
  }
  return { otherRules, damage };
}

/**
 * @param {string} text A link as it arrives: perhaps in a sentence, in brackets, or over two lines.
 * @returns {string} The part after its "#", up to the end of its last field.
 */
function fragmentIn(text) {
  const unbroken = text.slice(text.lastIndexOf("#") + 1).replace(/\s+(?=.*&\s*unit)/g, "");
  return unbroken.match(/^.*&unit=\d+(?![\da-z&]|[.,]\d)/i)?.[0] ?? unbroken.trim();
}

function showPage() {
  const isUnderstood = linkProblems.length === 0;
  element("anyway").hidden = isUnderstood;
  if (isUnderstood) {
    updateAdvice();
  } else {
    const detail = `${linkProblems.join(" ")} Check the form.`;
    showProblem("Part of the link was not understood.", detail);
  }
}

/**
 * Puts a link in the address, so that it outlasts a reload or a visit to another page. That is at
 * once, unless the address has only just changed.
 * @param {string} fragment
 */
function keepInAddress(fragment) {
  const changeAddress = () => {
    history.replaceState(null, "", `#${fragment}`);
    addressChangedAt = performance.now();
  };
  clearTimeout(addressTimer);
  const wait = addressChangedAt + ADDRESS_PAUSE_MS - performance.now();
  if (wait > 0) {
    addressTimer = setTimeout(changeAddress, wait);
  } else {
    changeAddress();
  }
}

/** @returns {string} What a friend needs to see the form as it stands. */
function sharedText() {
  // The address of a file would be of no use on a friend's machine.
  const page = IS_ONLINE ? location.href.split("#")[0] : "tutelage";
  return `${page}#${formAsFragment()}`;
}

/** Brings the box up to date with the form. What was copied before is then no longer the same. */
function updateSharedField() {
  if (sharedField.value !== "") sharedField.value = sharedText();
  element("sharing").textContent = "";
}

/** Takes the form as it stands. */
function acceptForm() {
  linkProblems = [];
  showPage();
  updateSharedField();
  keepInAddress(formAsFragment());
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the browser allowed it.
 */
async function copyToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

async function share() {
  sharedField.value = sharedText();
  sharedField.select();
  const status = (await copyToClipboard(sharedField.value)) ? "Copied." : "Copy this text.";
  const howToUse = IS_ONLINE
    ? "It is a link to this page."
    : "A friend pastes it here, in their own copy of this page.";
  element("sharing").textContent = `${status} ${howToUse}`;
}

/**
 * Opens a link in place of the form, unless it is damaged: a slip of the thumb must lose nothing.
 * @param {string} fragment
 * @returns {string | undefined} Why it was not opened.
 */
function openIfSound(fragment) {
  if (!fragment.includes("=")) return "This is not what Share gives.";
  const before = formAsFragment();
  const { otherRules, damage } = fillForm(fragment);
  const refusal = damage.length > 0 ? damage.join(" ") : validateForm();
  if (refusal) {
    fillForm(before);
  } else {
    linkProblems = otherRules;
    keepInAddress(fragment);
  }
  showPage();
  return refusal;
}

function openPastedLink() {
  const text = sharedField.value.trim();
  const refusal = text === "" ? undefined : openIfSound(fragmentIn(text));
  element("sharing").textContent = refusal ? `${refusal} The form is as it was.` : "";
}

function openAddress() {
  clearTimeout(addressTimer);
  const { otherRules, damage } = fillForm(fragmentIn(location.hash));
  linkProblems = [...otherRules, ...damage];
  showPage();
  updateSharedField();
}

form.addEventListener("input", acceptForm);
element("anyway").addEventListener("click", acceptForm);
element("share").addEventListener("click", share);
sharedField.addEventListener("input", openPastedLink);
addEventListener("hashchange", openAddress);
addEventListener("resize", showPage);
document.body.classList.add("scripted");
openAddress();
