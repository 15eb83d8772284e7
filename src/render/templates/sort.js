// Sorts a table by the column whose head is chosen. Empty cells stay last either way.

const collator = new Intl.Collator("en", { numeric: true });

/**
 * @param {HTMLTableCellElement} a
 * @param {HTMLTableCellElement} b
 * @param {number} direction
 * @returns {number}
 */
function compare(a, b, direction) {
  const [first, second] = [a.textContent ?? "", b.textContent ?? ""];
  if (first === "" || second === "") return Number(first === "") - Number(second === "");
  const [x, y] = [a, b].map((cell) => Number(cell.dataset.value));
  if (Number.isNaN(x) !== Number.isNaN(y)) return direction * (Number.isNaN(x) ? 1 : -1);
  const difference = x - y;
  return direction * (Number.isNaN(difference) ? collator.compare(first, second) : difference);
}

for (const table of document.querySelectorAll("table")) {
  const heads = [...table.querySelectorAll("th")];
  for (const [column, head] of heads.entries()) {
    head.addEventListener("click", () => {
      const direction = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of heads) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", direction === 1 ? "ascending" : "descending");
      const rows = [...table.tBodies[0].rows];
      rows.sort((a, b) => compare(a.cells[column], b.cells[column], direction));
      table.tBodies[0].append(...rows);
    });
  }
}

// A phone hides its scroll bars.
const watcher = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    target.parentElement?.classList.toggle("wider", target.scrollWidth > target.clientWidth + 1);
  }
});
for (const scroll of document.querySelectorAll(".table > .scroll")) watcher.observe(scroll);
