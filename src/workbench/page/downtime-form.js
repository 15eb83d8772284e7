// What the GM says of a downtime: how long it is, who is there, and the awards.

import { box, byId, fill, make, note } from "./dom.js";
import { clearEntries, entries } from "./downtime-entries.js";

/** @import {Amount, NextDowntime, Standing} from "./downtime-entries.js" */

/** The form is built anew only when this changes, so that typing is never disturbed. */
let layout = "";

/**
 * @param {string} label
 * @param {Amount} amount
 * @param {Partial<HTMLInputElement>} properties
 */
function amountField(label, amount, properties) {
  const placeholder = amount.is_fixed ? amount.usual : `roll ${amount.usual}`;
  const input = make("input", { type: "text", placeholder, autocomplete: "off", ...properties });
  return make("label", { className: "field" }, label, input);
}

/** @param {Event} event */
function typedIn(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}

/**
 * @param {string[]} teachers
 * @param {() => void} changed
 */
function teacherTicks(teachers, changed) {
  const ticks = teachers.map((teacher) => {
    const tick = make("input", { type: "checkbox", checked: !entries.away.includes(teacher) });
    tick.onchange = () => {
      entries.away = entries.away.filter((other) => other !== teacher);
      if (!tick.checked) entries.away.push(teacher);
      changed();
    };
    return make("label", {}, tick, teacher);
  });
  return make("fieldset", {}, make("legend", {}, "Who is there"), box("ticks", ...ticks));
}

/**
 * @param {string[]} characters
 * @param {NextDowntime} next
 * @param {() => void} changed
 */
function awardFields(characters, next, changed) {
  const fields = characters.map((character) =>
    amountField(character, next.award, {
      value: new Map(entries.awards).get(character) ?? "",
      inputMode: "numeric",
      ariaLabel: `Award for ${character}`,
      oninput(event) {
        entries.awards = [...new Map(entries.awards).set(character, typedIn(event))];
        changed();
      },
    }),
  );
  const legend = `Possibilities set aside after adventure ${next.adventure - 1}`;
  return make("fieldset", {}, make("legend", {}, legend), box("awards", ...fields));
}

/**
 * @param {string[]} campaigns
 * @param {() => void} changed
 */
function campaignMenu(campaigns, changed) {
  const menu = make("select", {}, ...campaigns.map((name) => make("option", {}, name)));
  menu.selectedIndex = entries.campaign;
  menu.onchange = () => {
    clearEntries(menu.selectedIndex, 0);
    changed();
  };
  return make("label", { className: "field" }, "Campaign", menu);
}

/**
 * @param {NextDowntime} next
 * @param {Record<string, string[]>} names
 * @param {() => void} changed
 */
function downtimeFields(next, names, changed) {
  const length = amountField("Length of this downtime", next.length, {
    value: entries.length,
    oninput(event) {
      entries.length = typedIn(event);
      changed();
    },
  });
  return [
    length,
    names.teacher.length > 0 && teacherTicks(names.teacher, changed),
    next.awards_are_due && awardFields(names.character, next, changed),
  ];
}

/**
 * @param {Standing} standing
 * @param {() => void} changed It is called after each change to the entries.
 * @param {boolean} areReplaced The entries are not those that the form was filled in with.
 */
export function showForm({ campaigns, names, next }, changed, areReplaced) {
  const form = /** @type {HTMLFieldSetElement} */ (byId("downtime-form"));
  // Another length would give another timetable, to which the results do not belong.
  form.disabled = entries.results.length > 0;
  const wanted = JSON.stringify([campaigns, entries.campaign, names, next]);
  if (wanted === layout && !areReplaced) return;
  layout = wanted;
  fill(
    form,
    campaigns && campaigns.length > 1 && campaignMenu(campaigns, changed),
    next && make("h2", {}, `Before adventure ${next.adventure} of ${next.adventures}`),
    ...(next && names ? downtimeFields(next, names, changed) : []),
    next && Object.assign(note("To change these, undo the results first."), { id: "form-locked" }),
  );
}
