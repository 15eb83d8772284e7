// The tabs of the page's two sides. A tab's `aria-controls` is the id of its panel.
//
// Each side's open tab is kept for a reload. Opening one sends the window the event "tabbed".

import { byId, findAll } from "./dom.js";

/** @param {Element} tab */
function panelId(tab) {
  return tab.getAttribute("aria-controls") ?? "";
}

/** @param {string} id Its panel's. */
export function openTab(id) {
  const side = /** @type {HTMLElement} */ (byId(id).closest(".side"));
  for (const tab of findAll(side, "[role=tab]")) {
    const isChosen = panelId(tab) === id;
    tab.ariaSelected = `${isChosen}`;
    tab.tabIndex = isChosen ? 0 : -1;
    byId(panelId(tab)).hidden = !isChosen;
  }
  side.dataset.tab = id;
  sessionStorage.setItem(side.id, id);
  dispatchEvent(new Event("tabbed"));
}

export function startTabs() {
  for (const side of findAll(document.body, ".side")) {
    const tabs = findAll(side, "[role=tab]");
    for (const [index, tab] of tabs.entries()) {
      tab.onclick = () => openTab(panelId(tab));
      tab.onkeydown = ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        if (!step) return;
        const next = tabs[(index + step + tabs.length) % tabs.length];
        next.focus();
        next.click();
      };
    }
    openTab(sessionStorage.getItem(side.id) ?? panelId(tabs[0]));
  }
}
