// The targets, the headline figures and the plots, which follow every change.

import {
  box,
  button,
  byId,
  command,
  fill,
  fromHtml,
  make,
  note,
  openTab,
  removeButton,
} from "./dom.js";
import { change, refresh, settled, state } from "./store.js";

/** @import {Fault, Study, View} from "./api.js" */

const PINS = ["A", "B"];

/** Says when a command would not find what is on screen. */
export const onceSaved = () =>
  state.work.scenario.text === state.work.scenario.read ? "" : ", once the scenario is saved";

/** @type {(id: string, html: HTMLElement[]) => void} Keeps the focus on the control of that name. */
function redraw(id, children) {
  const { ariaLabel, textContent } = document.activeElement ?? {};
  const hadFocus = byId(id).contains(document.activeElement);
  fill(byId(id), ...children);
  if (!hadFocus) return;
  const controls = /** @type {HTMLElement[]} */ ([...byId(id).querySelectorAll("select, button")]);
  const same = controls.find((control) =>
    ariaLabel ? control.ariaLabel === ariaLabel : control.textContent === textContent,
  );
  (same ?? controls[0])?.focus({ preventScroll: true });
}

function showPins() {
  const free = PINS.find((name) => state.pins.every((pin) => pin.name !== name));
  const repin = (/** @type {typeof state.pins} */ pins) => {
    state.pins = pins.toSorted((a, b) => a.name.localeCompare(b.name));
    refresh();
  };
  const addPin = async () => {
    await settled();
    if (free) repin([...state.pins, { name: free, text: state.work.rules.text }]);
  };
  const pinned = state.pins.map((pin) =>
    box(
      "pin",
      button(`Go back to ${pin.name}`, () =>
        change({ put: { rules: { ...state.work.rules, text: pin.text } } }),
      ),
      removeButton(`pin ${pin.name}`, () => repin(state.pins.filter((other) => other !== pin))),
    ),
  );
  const restart = button("Start from here", () => change({ put: { start: state.work.rules } }), {
    disabled: state.work.rules.text === state.work.start.text,
    title: "Make these the starting rules, which the others are shown against",
  });
  redraw("pins", [
    button(free ? `Pin these rules as ${free}` : "Two are pinned", addPin, {
      disabled: !free,
      title: "Keep them in view while you try others",
    }),
    ...pinned,
    restart,
  ]);
}

/** @param {Study} study */
function figures({ name, table, choices, by, plots }) {
  const options = choices.map(({ column, title }) =>
    make("option", { value: column, selected: column === by }, title),
  );
  const chooser = make("select", { ariaLabel: `Plot ${name} by` }, ...options);
  chooser.onchange = () => {
    state.by[name] = chooser.value;
    refresh();
  };
  return box(
    "study",
    fromHtml(table),
    choices.length > 1 && make("label", { className: "by" }, "Plot by ", chooser),
    box("plots", ...plots.map((svg) => make("figure", { innerHTML: svg }))),
  );
}

/** @param {Fault} fault */
function goTo({ paper = "scenario", line }) {
  const place = /** @type {HTMLElement | null} */ (byId(paper).querySelector("[aria-invalid]"));
  openTab(place ? paper : "text");
  if (place) {
    place.scrollIntoView({ block: "center" });
    return place.focus();
  }
  const area = /** @type {HTMLTextAreaElement} */ (byId(`${paper}-text`));
  const lines = area.value.split("\n").slice(0, line ?? 1);
  area.focus();
  area.setSelectionRange(
    lines.join("\n").length - (lines.at(-1)?.length ?? 0),
    lines.join("\n").length,
  );
}

/** @param {View} view */
export function showResults({ results, fault }) {
  showPins();
  byId("fault").hidden = !fault;
  byId("live").classList.toggle("stale", !results);
  if (fault) {
    const said = make("p", {}, make("strong", {}, "The figures are out of date. "), fault.message);
    fill(
      byId("fault"),
      said,
      button("Show me", () => goTo(fault)),
    );
  }
  if (!results) return;
  const { targets, studies, remarks } = results;
  const verdict = targets && make("h2", {}, targets.summary.split(":")[0].replace(/\.$/, ""));
  redraw("live", [
    targets
      ? box("targets", verdict, fromHtml(targets.table))
      : note(
          "The scenario has no targets. Add some under Scenario, to say what you want of the rules.",
        ),
    ...studies.map(figures),
    fromHtml(remarks),
    ...(targets ? [command(targets.command, onceSaved())] : []),
  ]);
  byId("live").dataset.targets = JSON.stringify(targets?.json ?? []);
}
