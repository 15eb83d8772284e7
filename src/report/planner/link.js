// The choices as a link: kept in the address, shared, and read back.

import { advise, update } from "./advice.js";
import { controls, form, nameOf, part, tables } from "./form.js";

/** Safari refuses more than a few changes of address in a second. */
const PAUSE = 500;
let pending = 0;
/** What was not understood in a link, while that stands in place of the advice. */
let doubts = "";

/** The field that a link cannot lack comes last, so that a link that was cut short shows it. */
function choices() {
  const given = controls.filter((input) => input.type !== "checkbox" || input.checked);
  given.sort((a, b) => Number(a.name === "unit") - Number(b.name === "unit"));
  const state = given.map((input) => [input.name, input.checked ? "true" : input.value]);
  return new URLSearchParams([["rules", tables.rules], ...state]).toString();
}

/** @type {(text: string) => string[]} Sets the controls, and returns what it did not understand. */
function take(text) {
  const state = new URLSearchParams(text);
  const odd = [];
  form.reset();
  for (const [name, value] of state) {
    const input = controls.find((input) => input.name === name);
    const usual = input?.value ?? "";
    if (name === "rules") {
      if (value !== tables.rules) odd.push("it was made under other rules than this page's");
    } else if (!input) {
      const row = name.startsWith("house.") && name.slice(6).replaceAll("_", " ");
      odd.push(row ? `this page has no house row "${row}"` : `"${name}" is no choice here`);
    } else if (input.type === "checkbox") {
      input.checked = value === "true";
      if (!["true", "false"].includes(value)) odd.push(`"${value}" is no answer to ${name}`);
    } else {
      input.value = value;
      if (input.tagName === "SELECT" && input.value === "") {
        odd.push(`"${value}" is no value of "${nameOf(input)}"`);
        input.value = usual;
      }
    }
  }
  const lacking = controls.filter((input) => input.type !== "checkbox" && !state.has(input.name));
  if (text !== "" && lacking.length > 0) {
    odd.push(
      `it may be cut short, as it lacks ${lacking.map((input) => `"${nameOf(input)}"`).join(", ")}`,
    );
  }
  return odd;
}

function show() {
  part("anyway").hidden = doubts === "";
  if (doubts === "") return update();
  part("working").hidden = true;
  advise("Part of the link was not understood.", doubts, { status: "invalid" });
}

/** @param {string} text */
function read(text) {
  const odd = take(text).join("; ");
  doubts = odd && `${odd[0].toUpperCase()}${odd.slice(1)}. Check the form.`;
  show();
}

function accept() {
  doubts = "";
  show();
  clearTimeout(pending);
  pending = setTimeout(() => history.replaceState(null, "", `#${choices()}`), PAUSE);
}

async function share() {
  const isOnline = location.protocol.startsWith("http");
  const field = /** @type {HTMLInputElement} */ (part("shared"));
  field.value = `${isOnline ? location.href.split("#")[0] : "tutelage"}#${choices()}`;
  field.select();
  const isCopied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  const use = isOnline
    ? "It is a link to this page."
    : "A friend pastes it here, in their own copy of this page.";
  part("sharing").textContent = `${isCopied ? "Copied" : "Copy this text"}. ${use}`;
}

form.addEventListener("input", accept);
part("anyway").addEventListener("click", accept);
part("share").addEventListener("click", share);
part("shared").addEventListener("input", ({ target }) => {
  const text = /** @type {HTMLInputElement} */ (target).value;
  part("sharing").textContent = "";
  if (text.trim() !== "") read(text.slice(text.indexOf("#") + 1).trim());
});
addEventListener("hashchange", () => read(location.hash.slice(1)));
addEventListener("resize", show);
document.body.classList.add("scripted");
read(location.hash.slice(1));
