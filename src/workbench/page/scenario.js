// The Scenario tab: a card for each study, campaign and target, and one for the whole scenario.

import { box, byId, make, note, onceButton, removeButton } from "./dom.js";
import { labelled } from "./fields.js";
import { folderListing } from "./files.js";
import { Form, fieldFor, pathKey, withPath } from "./forms.js";
import { addMenu, KeysInView } from "./keys.js";
import { seenRoster } from "./roster.js";
import { groupForm } from "./rows.js";
import { latest } from "./store.js";

/** @import {Edit, Field, Outline, Path, Table, Values, View} from "./api.js" */

/** @type {Record<string, {title: string, add: string}>} By kind of table. */
const WORDING = {
  training: { title: "Training (Torg)", add: "Add training" },
  practice: { title: "Practice (Infinite Horizons)", add: "Add practice" },
  lessons: { title: "Lessons (Infinite Horizons)", add: "Add lessons" },
  routine: { title: "Routine (Infinite Horizons)", add: "Add a routine" },
  campaign: { title: "Campaign (Torg)", add: "Add a campaign" },
  target: { title: "Target", add: "Add a target" },
};

/** @type {Record<string, string[]>} The keys that a new study shows, so that its figures rest on nothing unseen. */
const FIRST_KEYS = {
  training: ["training_value", "length"],
  practice: ["level", "default_usage", "per_week"],
  lessons: ["level", "teacher_level", "teaching", "per_week"],
  routine: ["level", "uses_per_week", "hours_per_week", "teacher_level", "teaching"],
};

/** These have a field whether they are set or not, so setting one changes no layout. */
const ALWAYS_SHOWN = [
  "name",
  "label",
  "wants",
  "figure",
  "min",
  "max",
  "of",
  "title",
  "trials",
  "seed",
];

const form = new Form(byId("scenario"), "scenario");
const keysInView = new KeysInView(form, () => showScenario(latest.view));
let jumpsSeen = 0;
let nameSeen = "";

/**
 * @param {Path} path A table's.
 * @param {Field} field
 */
function keyField(path, field) {
  const control = form.bind([...path, field.key], field);
  if (field.is_main) return labelled(field, control);
  const remove = removeButton(field.label, () => {
    keysInView.hide(path, field.key);
    form.remove(field.label, [...path, field.key]);
  });
  return labelled(field, control, { after: remove });
}

/**
 * The fields of a table's keys, and a menu of the other keys.
 * @param {Path} path
 * @param {Field[]} fields All that it could have.
 * @param {string[]} given The keys that its text sets.
 * @param {string} menuTitle
 */
function keyFields(path, fields, given, menuTitle) {
  const mainKeys = fields.filter((field) => field.is_main).map(({ key }) => key);
  const keys = keysInView.include(path, [...mainKeys, ...given]);
  const shown = keys.map((key) => keyField(path, fieldFor(key, fields)));
  const menu = addMenu(menuTitle, fields, keys, (key) =>
    keysInView.reveal(path, key, [...path, key]),
  );
  return [box("fields", ...shown), box("actions", menu)];
}

/** @param {{path: Table["path"]}} table */
function kindOf({ path: [kind] }) {
  return kind;
}

/**
 * The kind of the study with this `name`, or else of the first. A target's keys depend on it.
 * @param {Outline} outline
 * @param {string} [name]
 */
function studyKind({ studies }, name) {
  const study = studies.find((candidate) => candidate.name === name) ?? studies[0];
  return study ? kindOf(study) : "training";
}

/**
 * @param {Outline} outline
 * @param {Table} target
 */
function kindAimedAt(outline, target) {
  return studyKind(outline, outline.values[pathKey([...target.path, "study"])]);
}

/**
 * @param {Table} table
 * @param {string} title
 * @param {HTMLElement[]} parts
 */
function card({ path }, title, parts) {
  const remove = removeButton(title, () => {
    // The later tables move up, so their paths no longer say which is which.
    keysInView.clear();
    form.remove(`this ${path[0]}`, path);
  });
  const head = box("head", make("h2", {}, title), remove);
  return withPath(box("card", head, ...parts), path);
}

/**
 * @param {Outline} outline
 * @param {Table} target
 */
function targetCard(outline, target) {
  const [, index] = target.path;
  const fields = outline.fields[kindAimedAt(outline, target)].target;
  const parts = keyFields(target.path, fields, target.keys, "Narrow it, or add a setting");
  return card(target, `${WORDING.target.title} ${index + 1}`, parts);
}

/**
 * @param {Outline} outline
 * @param {Table} study Or a campaign.
 */
function studyCard(outline, study) {
  const definition = outline.fields[kindOf(study)];
  const hint = note(
    "Give one value, a list such as 8, 11, or a range such as 8..16 or 1w..8w. " +
      "Every combination is tried.",
  );
  // A choice of plots is edited only in the text.
  const keys = study.keys.filter((key) => key !== "plots");
  /** @type {HTMLElement[]} */
  const parts = [hint, ...keyFields(study.path, definition.keys, keys, "Add a key")];
  for (const kind of definition.groups) {
    const place = { form, keysInView, path: [...study.path, kind.key], kind };
    parts.push(groupForm(place, study.groups[kind.key]));
  }
  return card(study, WORDING[kindOf(study)].title, parts);
}

/**
 * The edit that adds a table or a row to the list at the `path`.
 * @param {Path} path
 * @param {Values} values
 * @returns {Edit}
 */
function addition(path, values) {
  return { role: "scenario", path, do: "add", values };
}

/** @param {Outline} outline */
function newTargetValues(outline) {
  const fields = outline.fields[studyKind(outline)].target;
  const study = fieldFor("study", fields);
  return {
    study: study.is_main ? study.choices[0].value : "",
    figure: fieldFor("figure", fields).choices[0].value,
    min: "0",
    // A mean of all strategies would count those that nobody plays.
    ...(studyKind(outline) === "campaign" && { "where.strategy": "best-habit" }),
  };
}

/** @param {Field[]} fields */
function newStudyValues(fields) {
  const filledIn = fields.filter((field) => field.is_main && field.usual);
  return Object.fromEntries(filledIn.map((field) => [field.key, field.usual]));
}

/**
 * A new table starts with what it cannot do without.
 * @param {Outline} outline
 * @param {string} kind
 */
function addTable(outline, kind) {
  const index = outline.tables.filter((table) => kindOf(table) === kind).length;
  const focus = [kind, index, "name"];
  if (kind === "target") {
    form.add(focus, addition([kind], newTargetValues(outline)));
    return;
  }
  keysInView.include([kind, index], ["name", ...(FIRST_KEYS[kind] ?? [])]);
  const edits = [addition([kind], newStudyValues(outline.fields[kind].keys))];
  if (kind === "campaign") {
    edits.push(
      addition([kind, index, "skills"], { label: "stealth" }),
      addition([kind, index, "party"], { label: "soldier", wants: "stealth", possibilities: "5" }),
      addition([kind, index, "teachers"], { label: "sergeant", training_value: "12" }),
    );
  }
  form.add(focus, ...edits);
}

/** @param {Outline} outline */
function wholeScenarioCard(outline) {
  const fields = outline.fields.top.keys;
  const given = fields.map(({ key }) => key).filter((key) => pathKey([key]) in outline.values);
  const title = make("h2", {}, "The whole scenario");
  return box("card", title, ...keyFields([], fields, given, "Add a setting"));
}

/** @param {Outline} outline */
function build(outline) {
  const addButtons = Object.entries(WORDING).map(([kind, { add }]) =>
    onceButton(add, () => addTable(outline, kind)),
  );
  const cards = outline.tables.map((table) =>
    kindOf(table) === "target" ? targetCard(outline, table) : studyCard(outline, table),
  );
  return [box("actions", ...addButtons), ...cards, wholeScenarioCard(outline)];
}

/**
 * The keys at the `path` that a form may or may not show. Those in view count along with those
 * that are `given` in the text, so that filling or emptying a field changes no layout.
 * @param {Path} path
 * @param {string[]} given
 */
function optionalKeys(path, given) {
  const keys = keysInView.at(path, given);
  return keys.filter((key) => !ALWAYS_SHOWN.includes(key)).sort();
}

/**
 * All that decides which controls a table's card has.
 * @param {Outline} outline
 * @param {Table} table
 */
function cardLayout(outline, table) {
  const { path } = table;
  const groups = Object.entries(table.groups).map(([key, group]) =>
    "file" in group
      ? { key, ...group, ...seenRoster([...path, key], group) }
      : { key, rows: group.rows, columns: optionalKeys([...path, key], group.keys) },
  );
  const aimedAt = kindOf(table) === "target" ? kindAimedAt(outline, table) : undefined;
  return { path, keys: optionalKeys(path, table.keys), groups, aimedAt };
}

/** @param {View} view */
export function showScenario({ scenario: outline, rules, files }) {
  if (jumpsSeen !== latest.jumps) keysInView.clear();
  jumpsSeen = latest.jumps;
  if (nameSeen !== files.scenario.name) form.root.scrollTop = 0;
  nameSeen = files.scenario.name;
  if (!outline) {
    const excuse = "The forms return once the scenario's text is mended, or the change is undone.";
    form.show("no forms", () => [note(excuse)], {});
    return;
  }
  const layout = {
    cards: outline.tables.map((table) => cardLayout(outline, table)),
    topKeys: optionalKeys([], []),
    // A target's menu lists the studies, and a study's lists the house rows of the rules.
    studies: outline.studies,
    ruleCount: rules.fields.length,
    rosters: folderListing.rosters,
    jumps: latest.jumps,
  };
  form.show(layout, () => build(outline), outline.values);
}
