// The Text tab: the two files as they are written, tied to the same draft as the forms.

import { byId, faultNote } from "./dom.js";
import { currentFault, isPending, onView, send, TAB } from "./store.js";

/** @import {FileRole} from "./api.js" */

/** Typing counts as one step to undo until it pauses this long. */
const PAUSE_MS = 1000;

/** @param {FileRole} role */
export function startTextArea(role) {
  const area = /** @type {HTMLTextAreaElement} */ (byId(`${role}-text`));
  let typingSince = 0;
  let lastKey = 0;
  area.oninput = () => {
    if (Date.now() - lastKey > PAUSE_MS) typingSince = Date.now();
    lastKey = Date.now();
    send({ do: "type", role, text: area.value, typing: `${TAB} ${role} ${typingSince}` });
  };
  onView(({ files }) => {
    const text = files[role].text.replaceAll("\r\n", "\n");
    if (!isPending(role) && area.value !== text) area.value = text;
    area.parentElement?.querySelector(".fault")?.remove();
    const fault = currentFault();
    if (fault?.role !== role) return;
    const where = fault.line ? `Line ${fault.line}: ` : "";
    area.before(faultNote(where + fault.as_written));
  });
}
