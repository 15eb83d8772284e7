// A group of rows as a table to edit, or the roster that holds them.

import { post } from "./api.js";
import { askUser, box, button, capitalised, make, note, removeButton, showError } from "./dom.js";
import { labelled } from "./fields.js";
import { fieldFor, withPath } from "./forms.js";
import { latest, sendEdits } from "./store.js";

/** @import {Field, Group, GroupKind, Path} from "./api.js" */
/** @import {Form} from "./forms.js" */

/**
 * @typedef {{form: Form, shown: (path: Path, given: string[]) => string[],
 *   reveal: (path: Path, key: string, first: Path) => void, hide: (path: Path, key: string) => void}} Builder
 */

/** @type {(title: string, fields: Field[], taken: string[], add: (field: Field) => void) => HTMLElement} */
export function addMenu(title, fields, taken, add) {
  const free = fields.filter(({ key }) => !taken.includes(key));
  const options = free.map(({ key, label, help }) =>
    make("option", { value: key, title: help }, label),
  );
  const list = make(
    "select",
    { ariaLabel: title },
    make("option", { value: "" }, `${title}…`),
    ...options,
  );
  // Arrow keys change a closed list at each step, so by keyboard the choice waits for Enter.
  let isStepping = false;
  const choose = () => list.value && add(fieldFor(list.value, fields));
  list.onkeydown = ({ key }) => {
    isStepping = key !== "Enter" && key !== " ";
    if (key === "Enter") choose();
  };
  list.onpointerdown = () => {
    isStepping = false;
  };
  list.onchange = () => isStepping || choose();
  return list;
}

/** @type {(path: Path, kind: GroupKind, title: string, rows?: number) => HTMLElement} */
function fileButton(path, kind, title, rows = 0) {
  const chooser = make("input", {
    type: "file",
    accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.xlsb,.xls,.ods",
    hidden: true,
  });
  chooser.onchange = async () => {
    try {
      const file = /** @type {File} */ (chooser.files?.[0]);
      chooser.value = "";
      const question = `${file.name} would take the place of the ${kind.key} that are here.`;
      if (rows > 0 && (await askUser(question, ["Cancel", "Use the file"])) !== "Use the file") return;
      const { name } = await post(`bring/${encodeURIComponent(file.name)}`, file);
      const up = "../".repeat(latest.view.files.scenario.name.split("/").length - 1);
      sendEdits({ role: "scenario", path, do: "set", text: up + name, shape: "text" });
    } catch (error) {
      showError(error);
    }
  };
  return make(
    "span",
    {},
    button(title, () => chooser.click(), { ariaLabel: `${title} for the ${kind.key}` }),
    chooser,
  );
}

/** @type {(builder: Builder, path: Path, kind: GroupKind, roster: {file: string, columns: string[]}) => HTMLElement[]} */
function roster({ form, shown, reveal }, path, kind, { file, columns }) {
  const under = (/** @type {string} */ key) => [...path.slice(0, -1), `${kind.key}.${key}`];
  const plain = { ...fieldFor("", []), shape: "text" };
  const sheet = { ...plain, label: "Sheet", help: "Needed only if several sheets hold keys" };
  const choices = [
    ...kind.keys.map(({ key, label }) => ({ value: key, label })),
    { value: "note", label: "A note, and no key" },
  ];
  const mapped = shown([...path, "columns"], columns).map((heading) => {
    const field = { ...plain, label: `The column "${heading}" is`, choices };
    return labelled(field, form.bind(under(`columns.${heading}`), field));
  });
  const heading = make("input", {
    type: "text",
    ariaLabel: "A column's heading",
    placeholder: "A column's heading",
  });
  const map = () => {
    const key = heading.value
      .toLowerCase()
      .split(/[\s_-]+/)
      .filter(Boolean)
      .join("_");
    return key ? reveal([...path, "columns"], key, under(`columns.${key}`)) : heading.focus();
  };
  const inline = button(
    "Copy the rows in, to edit them",
    () => sendEdits({ role: "scenario", path, do: "inline" }),
    { title: "The file stays as it is, with its notes" },
  );
  return [
    note("From ", make("strong", {}, file), ", in the workbench's folder."),
    box("fields", labelled(sheet, form.bind(under("sheet"), sheet)), ...mapped),
    box("actions", heading, button("Say what it is", map)),
    box(
      "actions",
      inline,
      fileButton(path, kind, "Choose another file"),
      button("Remove", () => sendEdits({ role: "scenario", path, do: "remove" })),
    ),
  ];
}

/** @type {(builder: Builder, path: Path, kind: GroupKind, group: {rows: number, more: number, keys: string[]}) => HTMLElement[]} */
function table({ form, shown, reveal, hide }, path, kind, { rows, more, keys }) {
  const isNamed = keys.some((key) => ["name", kind.noun].includes(key.replace(/_name$/, "")));
  const main = kind.keys.filter(({ key, is_main }) => is_main && !(key === "label" && isNamed));
  const columns = shown(path, [...main.map(({ key }) => key), ...keys]).map((key) =>
    fieldFor(key, kind.keys),
  );
  const numbers = Array.from({ length: rows }, (_, row) => row);
  const head = (/** @type {Field} */ { key, label, help, is_main }) => {
    const drop = () => {
      hide(path, key);
      sendEdits(
        ...numbers.map((row) => ({ role: form.role, path: [...path, row, key], do: "remove" })),
      );
    };
    return make(
      "th",
      { scope: "col", title: help },
      label,
      !is_main && removeButton(`the column ${label}`, drop),
    );
  };
  const line = (/** @type {number} */ row) => {
    const cells = columns.map((field) => {
      const { element } = form.bind([...path, row, field.key], field);
      Object.assign(element, {
        ariaLabel: `${capitalised(kind.noun)} ${row + 1}: ${field.label}`,
        title: field.help,
      });
      return make("td", { className: field.shape }, element);
    });
    const drop = removeButton(`${kind.noun} ${row + 1}`, () =>
      sendEdits({ role: "scenario", path: [...path, row], do: "remove" }),
    );
    return withPath(make("tr", {}, ...cells, make("td", {}, drop)), [...path, row]);
  };
  const add = () => {
    form.focusNext = [...path, rows, columns[0].key];
    sendEdits({
      role: "scenario",
      path,
      do: "add",
      values: { [columns[0].key]: `${kind.noun} ${rows + more + 1}` },
    });
  };
  const grid = make(
    "table",
    {},
    make("thead", {}, make("tr", {}, ...columns.map(head), make("td"))),
    make("tbody", {}, ...numbers.map(line)),
  );
  const column = addMenu(
    "Add a column",
    kind.keys,
    columns.map(({ key }) => key),
    ({ key }) => reveal(path, key, [...path, 0, key]),
  );
  return [
    ...(rows > 0 ? [box("scroll", grid)] : []),
    ...(more > 0 ? [note(`${more} more rows are under Text.`)] : []),
    box(
      "actions",
      button(`Add a ${kind.noun}`, add),
      rows > 0 && column,
      fileButton(path, kind, "Use a spreadsheet", rows),
    ),
  ];
}

/** @type {(builder: Builder, path: Path, kind: GroupKind, group: Group | undefined) => HTMLElement} */
export function group(builder, path, kind, group = { rows: 0, more: 0, keys: [] }) {
  const parts =
    "file" in group ? roster(builder, path, kind, group) : table(builder, path, kind, group);
  const isEmpty = "rows" in group && group.rows === 0;
  return withPath(
    box(isEmpty ? "group empty" : "group", make("h3", {}, capitalised(kind.key)), ...parts),
    path,
  );
}
