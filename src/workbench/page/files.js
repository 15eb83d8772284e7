// Opening scenarios and rules, and saving them.

import { post } from "./api.js";
import { ask, complain, fill, make, part } from "./dom.js";
import { change, held, isChanged, refresh, settled, state } from "./store.js";

/** @import {Which} from "./api.js" */

/** @type {Record<Which, HTMLSelectElement>} */
const lists = {
  scenario: /** @type {HTMLSelectElement} */ (part("scenarios")),
  rules: /** @type {HTMLSelectElement} */ (part("rule-files")),
};
const PAPERS = /** @type {Which[]} */ (["scenario", "rules"]);

async function listFiles() {
  const choices = await post("files");
  for (const which of PAPERS) {
    const group = (/** @type {string} */ label, /** @type {string} */ source) =>
      choices[which][source].length > 0 &&
      make(
        "optgroup",
        { label },
        ...choices[which][source].map((/** @type {string[]} */ [name, called]) =>
          make("option", { value: JSON.stringify({ [source]: name }) }, called),
        ),
      );
    const blank = make(
      "option",
      { value: '"new"' },
      which === "rules" ? "The book's rules" : "A new scenario",
    );
    fill(
      lists[which],
      make("option", { value: "" }),
      blank,
      group("In this folder", "file"),
      group("Shipped with Tutelage", "shipped"),
    );
  }
  showFiles();
}

export function showFiles() {
  for (const which of PAPERS) {
    const own = lists[which].options[0];
    if (own) own.textContent = state.work[which].name;
    if (document.activeElement !== lists[which]) lists[which].value = "";
  }
  const isUnsaved = PAPERS.some((which) => isChanged(state.work[which]));
  const isOnDisk = PAPERS.some((which) => state.work[which].read !== null);
  part("saved").textContent = isUnsaved ? "Not saved" : isOnDisk ? "Saved" : "";
  /** @type {HTMLButtonElement} */ (part("undo")).disabled = state.undo.length === 0;
  /** @type {HTMLButtonElement} */ (part("redo")).disabled = state.redo.length === 0;
}

/** @type {(which: Which, chosen: unknown) => Promise<void>} Opening can be undone, so it loses nothing. */
async function open(which, chosen) {
  if (which === "rules") return change({ put: { rules: held(await post("open-rules", chosen)) } });
  const { scenario, rules } = await post("open", chosen);
  change({
    put: { scenario: held(scenario), ...(rules && { rules: held(rules), start: held(rules) }) },
  });
}

/** @type {(which: Which, name?: string) => Promise<boolean>} */
export async function save(which, name = undefined) {
  await settled();
  const paper = state.work[which];
  const asked = {
    name: name ?? paper.name,
    text: paper.text,
    read: (name ?? paper.name) === paper.name ? paper.read : null,
  };
  for (
    let answer = await post("save", asked);
    answer.outcome === "differs";
    answer = await post("save", { ...asked, read: answer.there })
  ) {
    const why =
      asked.read === null
        ? "is already in the folder, with other contents"
        : "has changed on disk since the workbench read it";
    const question = `${asked.name} ${why}. Replace it with what is here? To keep both, give this one another name under Take away.`;
    if ((await ask(question, ["Leave it", "Replace it"])) !== "Replace it") return false;
  }
  // Every step of the history that belongs to this file now knows what it holds.
  const saved = { name: asked.name, read: paper.text, fresh: paper.text };
  const { name: oldName, read } = paper;
  for (const work of [state.work, ...state.undo, ...state.redo]) {
    for (const key of which === "rules" ? /** @type {const} */ (["rules", "start"]) : [which]) {
      if (work[key].name === oldName && work[key].read === read)
        work[key] = { ...work[key], ...saved };
    }
  }
  refresh();
  await listFiles();
  return true;
}

async function saveAll() {
  await settled();
  const { scenario, rules } = state.work;
  if (isChanged(rules) || (rules.read === null && rules.text !== state.work.start.text))
    await save("rules");
  if (isChanged(scenario) || scenario.read === null) await save("scenario");
}

export function startFiles() {
  for (const which of PAPERS) {
    lists[which].onchange = () =>
      lists[which].value && open(which, JSON.parse(lists[which].value)).catch(complain);
    lists[which].onblur = showFiles;
  }
  part("save").onclick = () => saveAll().catch(complain);
  addEventListener("focus", () => listFiles().catch(complain));
  listFiles().catch(complain);
}
