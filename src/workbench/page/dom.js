// Making and finding parts of the page. Users' text only ever goes in as text.

/** @typedef {Node | string | false | null | undefined} Child */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(parent: Element, ...children: Child[]) => void} */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  return Object.assign(element, properties);
}

/** @type {(className: string, ...children: Child[]) => HTMLDivElement} */
export const box = (className, ...children) => make("div", { className }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const note = (...children) => make("p", { className: "note" }, ...children);

/** @type {(text: string, onclick: () => unknown, more?: Partial<HTMLButtonElement>) => HTMLButtonElement} */
export const button = (text, onclick, more = {}) =>
  make("button", { type: "button", onclick, ...more }, text);

/** @type {(what: string, remove: () => void) => HTMLButtonElement} */
export const removeButton = (what, remove) =>
  button("×", remove, { className: "quiet", ariaLabel: `Remove ${what}`, title: `Remove ${what}` });

/** @type {(html: string, className?: string) => HTMLElement} A table or a plot that Tutelage drew, and escaped. */
export const fromHtml = (html, className = "") => make("div", { className, innerHTML: html });

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(text: string, remark?: string) => HTMLElement} */
export function command(text, remark = "") {
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(text);
    copy.textContent = "Copied";
  });
  return box(
    "command",
    note(`In a terminal, in the workbench's folder${remark}:`),
    make("code", {}, text),
    copy,
  );
}

/** @type {(name: string, href: string) => void} */
export const download = (name, href) => make("a", { download: name, href }).click();

/** @type {(question: string, replies: string[]) => Promise<string>} The reply, or "" if there is none. */
export function ask(question, replies) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  byId("asked").textContent = question;
  fill(byId("replies"), ...replies.map((reply) => button(reply, () => dialog.close(reply))));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
  );
}

/** @type {(...children: Child[]) => void} With nothing to say, it goes away. */
export function announce(...children) {
  fill(byId("alert"), ...children);
  byId("alert").hidden = children.length === 0;
}

/** @type {(error: unknown) => void} */
export function showError(error) {
  if (error instanceof Error && error.name === "Stopped") return;
  announce(
    make("p", {}, error instanceof Error ? error.message : `${error}`),
    button("Close", () => announce()),
  );
}

/** @param {string} id */
export function openTab(id) {
  const chosen = /** @type {HTMLElement} */ (document.querySelector(`[aria-controls="${id}"]`));
  for (const tab of /** @type {HTMLElement[]} */ ([...(chosen.parentElement?.children ?? [])])) {
    tab.ariaSelected = `${tab === chosen}`;
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls") ?? "").hidden = tab !== chosen;
  }
  const side = /** @type {HTMLElement} */ (chosen.closest(".side"));
  side.dataset.tab = id;
  sessionStorage.setItem(side.id, id);
  dispatchEvent(new Event("tabbed"));
}

export function startTabs() {
  for (const list of document.querySelectorAll("[role=tablist]")) {
    const tabs = /** @type {HTMLElement[]} */ ([...list.children]);
    const ids = tabs.map((tab) => tab.getAttribute("aria-controls") ?? "");
    for (const [index, tab] of tabs.entries()) {
      tab.onclick = () => openTab(ids[index]);
      tab.onkeydown = ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const next = step && tabs.at((index + step) % tabs.length);
        if (!next) return;
        next.focus();
        next.click();
      };
    }
    openTab(sessionStorage.getItem(list.parentElement?.id ?? "") ?? ids[0]);
  }
}
