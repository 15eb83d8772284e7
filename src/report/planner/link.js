// The form as a link: kept in the address, shared, and read back. It also starts the page.
//
// After its "#", a link has `rules=` with the rules' fingerprint, and then `name=value` for each
// control. A box that is not ticked is left out. Players keep links, so this form must stay readable.

import { showProblem, updateAdvice } from "./advice.js";
import { controls, form, labelOf } from "./form.js";
import { element, tables } from "./tables.js";

/** Safari refuses more than a few changes of address in a second. */
const ADDRESS_DELAY_MS = 500;
const HOUSE_ROW_PREFIX = "house.";

const sharedField = /** @type {HTMLInputElement} */ (element("shared"));
let addressTimer = 0;
/**
 * What was not understood in the last link. It stands in place of the advice until the player
 * accepts the form.
 * @type {string[]}
 */
let linkProblems = [];

/** @returns {string} The part of a link after its "#". */
function formAsFragment() {
  const fields = new URLSearchParams({ rules: tables.rulesFingerprint });
  for (const input of controls) {
    if (input.type !== "checkbox") {
      fields.append(input.name, input.value);
    } else if (input.checked) {
      fields.append(input.name, "true");
    }
  }
  // A field that no link can lack goes last, so that a link that was cut short shows it.
  const unit = fields.get("unit") ?? "";
  fields.delete("unit");
  fields.append("unit", unit);
  return fields.toString();
}

/**
 * Sets a control from one field of a link.
 * @param {string} name
 * @param {string} value
 * @returns {string | undefined} What was not understood, if anything.
 */
function applyField(name, value) {
  if (name === "rules") {
    if (value === tables.rulesFingerprint) return undefined;
    return "It was made under other rules than this page's.";
  }
  const input = controls.find((input) => input.name === name);
  if (!input) {
    if (!name.startsWith(HOUSE_ROW_PREFIX)) return `"${name}" is no choice here.`;
    const row = name.slice(HOUSE_ROW_PREFIX.length).replaceAll("_", " ");
    return `This page has no house row "${row}".`;
  }
  if (input.type === "checkbox") {
    input.checked = value === "true";
    if (value === "true" || value === "false") return undefined;
    return `"${value}" is no value of "${labelOf(input)}".`;
  }
  const previous = input.value;
  input.value = value;
  // A list goes blank when it is given a value that it lacks.
  if (input.tagName === "SELECT" && input.value === "") {
    input.value = previous;
    return `"${value}" is no value of "${labelOf(input)}".`;
  }
  return undefined;
}

/**
 * Sets the whole form from a link, and shows the result.
 * @param {string} fragment The part after its "#". If that is empty, the form gets its defaults.
 */
function openLink(fragment) {
  const fields = new URLSearchParams(fragment);
  form.reset();
  linkProblems = [];
  for (const [name, value] of fields) {
    const problem = applyField(name, value);
    if (problem) linkProblems.push(problem);
  }
  const missing = controls.filter((input) => input.type !== "checkbox" && !fields.has(input.name));
  if (fragment !== "" && missing.length > 0) {
    const labels = missing.map((input) => `"${labelOf(input)}"`).join(", ");
    linkProblems.push(`It may be cut short, as it lacks ${labels}.`);
  }
  showPage();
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

/** Takes the form as it stands, and soon puts it in the address. */
function acceptForm() {
  linkProblems = [];
  showPage();
  clearTimeout(addressTimer);
  const updateAddress = () => history.replaceState(null, "", `#${formAsFragment()}`);
  addressTimer = setTimeout(updateAddress, ADDRESS_DELAY_MS);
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
  // The address of a file would be of no use on a friend's machine.
  const isOnline = location.protocol.startsWith("http");
  const page = isOnline ? location.href.split("#")[0] : "tutelage";
  sharedField.value = `${page}#${formAsFragment()}`;
  sharedField.select();
  const status = (await copyToClipboard(sharedField.value)) ? "Copied." : "Copy this text.";
  const howToUse = isOnline
    ? "It is a link to this page."
    : "A friend pastes it here, in their own copy of this page.";
  element("sharing").textContent = `${status} ${howToUse}`;
}

function openPastedLink() {
  const text = sharedField.value;
  element("sharing").textContent = "";
  if (text.trim() !== "") openLink(text.slice(text.indexOf("#") + 1).trim());
}

function openAddress() {
  openLink(location.hash.slice(1));
}

form.addEventListener("input", acceptForm);
element("anyway").addEventListener("click", acceptForm);
element("share").addEventListener("click", share);
sharedField.addEventListener("input", openPastedLink);
addEventListener("hashchange", openAddress);
addEventListener("resize", showPage);
document.body.classList.add("scripted");
openAddress();
