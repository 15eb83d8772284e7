// Sorts a report's tables by the column whose heading is chosen, and marks those that scroll sideways.

/** Compares digits as numbers, so that "teacher 2" comes before "teacher 10". */
const collator = new Intl.Collator("en", { numeric: true });

/**
 * The rising order of two cells that are not empty: numbers by their values, and then texts.
 * @param {HTMLTableCellElement} first
 * @param {HTMLTableCellElement} second
 * @returns {number}
 */
function compareFilled(first, second) {
  const firstValue = Number(first.dataset.value);
  const secondValue = Number(second.dataset.value);
  const isFirstText = Number.isNaN(firstValue);
  const isSecondText = Number.isNaN(secondValue);
  if (isFirstText !== isSecondText) return isFirstText ? 1 : -1;
  // Two texts have no difference, and neither have two infinities.
  const difference = firstValue - secondValue;
  if (!Number.isNaN(difference)) return difference;
  return collator.compare(first.textContent ?? "", second.textContent ?? "");
}

/**
 * The order of two cells. Empty ones come last in either direction.
 * @param {HTMLTableCellElement} first
 * @param {HTMLTableCellElement} second
 * @param {boolean} isAscending
 * @returns {number}
 */
function compareCells(first, second, isAscending) {
  const isFirstEmpty = !first.textContent;
  const isSecondEmpty = !second.textContent;
  if (isFirstEmpty || isSecondEmpty) return Number(isFirstEmpty) - Number(isSecondEmpty);
  return isAscending ? compareFilled(first, second) : compareFilled(second, first);
}

/**
 * Sorts upwards, or downwards if the table is sorted upwards by this heading already.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 * @param {Element | null} button What was pressed, and gets the arrow.
 */
function sortBy(table, heading, button) {
  const isAscending = heading.getAttribute("aria-sort") !== "ascending";
  for (const other of table.querySelectorAll("th")) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isAscending ? "ascending" : "descending");
  for (const other of table.querySelectorAll("button")) other.removeAttribute("data-arrow");
  button?.setAttribute("data-arrow", isAscending ? "▲" : "▼");

  const column = heading.cellIndex;
  const body = table.tBodies[0];
  const rows = [...body.rows];
  rows.sort((a, b) => compareCells(a.cells[column], b.cells[column], isAscending));
  body.append(...rows);
}

/**
 * A phone folds some columns into the first, so each of those gets a button in the first heading.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function addFoldedButton(table, heading) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "folded";
  button.textContent = heading.textContent;
  button.addEventListener("click", (event) => {
    // The first heading would sort by its own column.
    event.stopPropagation();
    sortBy(table, heading, button);
  });
  table.querySelector("th")?.append(button);
}

for (const table of document.querySelectorAll("table")) {
  for (const heading of table.querySelectorAll("th")) {
    const button = heading.querySelector("button");
    heading.addEventListener("click", () => sortBy(table, heading, button));
    if (heading.classList.contains("joined")) addFoldedButton(table, heading);
  }
}

// A phone hides its scroll bars, so a table that is wider than the screen says so under its caption.
const widthObserver = new ResizeObserver((entries) => {
  for (const { target: scroller } of entries) {
    const isWider = scroller.scrollWidth > scroller.clientWidth + 1;
    scroller.parentElement?.classList.toggle("wider", isWider);
  }
});
for (const scroller of document.querySelectorAll(".table > .scroll")) {
  widthObserver.observe(scroller);
}
