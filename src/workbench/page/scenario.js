// The scenario as forms: a card for each study, campaign and target.

import { box, button, byId, make, note, removeButton } from "./dom.js";
import { labelled } from "./fields.js";
import { Form, fieldFor, withPath, pathKey } from "./forms.js";
import { addMenu, group } from "./rows.js";
import { sendEdits, latest } from "./store.js";

/** @import {Field, Path, Table, View} from "./api.js" */
/** @import {Builder} from "./rows.js" */
/** @typedef {NonNullable<View["scenario"]>} Outline */

/** @type {Record<string, string>} */
const TITLES = {
  training: "Training (Torg)",
  practice: "Practice (Infinite Horizons)",
  lessons: "Lessons (Infinite Horizons)",
  campaign: "Campaign (Torg)",
  target: "Target",
};

const form = new Form(byId("scenario"), "scenario");
/** @type {Map<string, string[]>} By table, the keys in view. One that is emptied stays until it is removed. */
const inView = new Map();
let jumps = 0;

/** @type {Builder} */
const builder = {
  form,
  shown(path, given) {
    const keys = [...new Set([...(inView.get(pathKey(path)) ?? []), ...given])];
    inView.set(pathKey(path), keys);
    return keys;
  },
  reveal(path, key, first) {
    builder.shown(path, [key]);
    form.focusNext = first;
    if (latest.view) showScenario(latest.view);
  },
  hide: (path, key) =>
    void inView.set(
      pathKey(path),
      builder.shown(path, []).filter((other) => other !== key),
    ),
};

/** @type {(path: Path, fields: Field[], given: string[], more: string) => HTMLElement[]} */
function settings(path, fields, given, more) {
  const keys = builder.shown(path, [
    ...fields.filter((field) => field.is_main).map(({ key }) => key),
    ...given,
  ]);
  const one = (/** @type {Field} */ field) => {
    const drop = () => {
      builder.hide(path, field.key);
      sendEdits({ role: "scenario", path: [...path, field.key], do: "remove" });
    };
    const input = form.bind([...path, field.key], field);
    const after = field.is_main ? undefined : removeButton(field.label, drop);
    return labelled(field, input, { after });
  };
  const add = addMenu(more, fields, keys, ({ key }) => builder.reveal(path, key, [...path, key]));
  return [box("fields", ...keys.map((key) => one(fieldFor(key, fields)))), box("actions", add)];
}

/** @type {(outline: Outline, target: Table) => string} The kind of the study that a target is about. */
function kindFor({ studies, values }, target) {
  const name = values[pathKey([...target.path, "study"])];
  return (studies.find((study) => study.name === name) ?? studies[0])?.path[0] ?? "training";
}

/** @type {(outline: Outline, table: Table) => HTMLElement} */
function card(outline, table) {
  const { path, keys, groups } = table;
  const drop = () => {
    // The later tables move up, so what was in view no longer says which is which.
    inView.clear();
    sendEdits({ role: "scenario", path, do: "remove" });
  };
  const title = `${TITLES[path[0]]}${path[0] === "target" ? ` ${path[1] + 1}` : ""}`;
  const head = box("head", make("h2", {}, title), removeButton(title, drop));
  if (path[0] === "target") {
    return withPath(
      box(
        "card",
        head,
        ...settings(
          path,
          outline.fields[kindFor(outline, table)].target,
          keys,
          "Narrow it, or add a setting",
        ),
      ),
      path,
    );
  }
  const kind = outline.fields[path[0]];
  const rows = kind.groups.map((groupKind) =>
    group(builder, [...path, groupKind.key], groupKind, groups[groupKind.key]),
  );
  const sweeps = note(
    "Give one value, a list such as 8, 11, or a range such as 8..16 or 1w..8w. Every combination is tried.",
  );
  return withPath(
    box(
      "card",
      head,
      sweeps,
      ...settings(
        path,
        kind.keys,
        keys.filter((key) => key !== "plots"),
        "Add a key",
      ),
      ...rows,
    ),
    path,
  );
}

/** @type {(outline: Outline, kind: string) => void} A new table starts with what it cannot do without. */
function addTable({ tables, studies, fields }, kind) {
  const path = [kind, tables.filter((table) => table.path[0] === kind).length];
  const usual = (/** @type {Field[]} */ keys) =>
    Object.fromEntries(
      keys.filter((field) => field.is_main && field.usual).map((field) => [field.key, field.usual]),
    );
  const add = (/** @type {Path} */ path, /** @type {Record<string, string>} */ values) => ({
    role: form.role,
    path,
    do: "add",
    values,
  });
  form.focusNext = [...path, "name"];
  if (kind === "target") {
    const targetFields = fields[studies[0]?.path[0] ?? "training"].target;
    const study = fieldFor("study", targetFields);
    const figure = fieldFor("figure", targetFields);
    return sendEdits(
      add([kind], {
        study: study.is_main ? study.choices[0].value : "",
        figure: figure.choices[0].value,
        min: "0",
      }),
    );
  }
  const cast = [
    add([...path, "skills"], { label: "stealth" }),
    add([...path, "party"], { label: "soldier", wants: "stealth" }),
    add([...path, "teachers"], { label: "sergeant" }),
  ];
  sendEdits(add([kind], usual(fields[kind].keys)), ...(kind === "campaign" ? cast : []));
}

/** @param {Outline} outline */
function build(outline) {
  const top = outline.fields.top.keys;
  const given = top.map(({ key }) => key).filter((key) => pathKey([key]) in outline.values);
  const adders = Object.keys(TITLES).map((kind) =>
    button(`Add ${kind === "target" || kind === "campaign" ? "a " : ""}${kind}`, () =>
      addTable(outline, kind),
    ),
  );
  return [
    box("actions", ...adders),
    ...outline.tables.map((table) => card(outline, table)),
    box("card", make("h2", {}, "The whole scenario"), ...settings([], top, given, "Add a setting")),
  ];
}

/** @param {View} view */
export function showScenario({ scenario, rules }) {
  if (jumps !== latest.jumps) inView.clear();
  jumps = latest.jumps;
  if (!scenario)
    return form.show(
      "none",
      () => [note("The forms return once the scenario's text is mended, or the change is undone.")],
      {},
    );
  // All that is to be in view is counted in first, so that filling or emptying a field changes no layout.
  const layout = scenario.tables.map((table) => {
    const groups = Object.entries(table.groups).map(([key, rows]) =>
      "file" in rows
        ? [key, rows.file, extras([...table.path, key, "columns"], rows.columns)]
        : [key, rows.rows, extras([...table.path, key], rows.keys)],
    );
    return [
      table.path,
      extras(table.path, table.keys),
      groups,
      table.path[0] === "target" && kindFor(scenario, table),
    ];
  });
  form.show(
    [layout, extras([], []), scenario.studies, rules.fields.length, jumps],
    () => build(scenario),
    scenario.values,
  );
}

/** @type {(path: Path, given: string[]) => string[]} But for the keys that are always there. */
function extras(path, given) {
  const always = [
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
  return [...new Set([...(inView.get(pathKey(path)) ?? []), ...given])]
    .filter((key) => !always.includes(key))
    .sort();
}
