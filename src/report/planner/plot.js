// The expected cost against the session's length.

import { part } from "./form.js";

/** @import {Session, Sheet} from "./form.js" */

/**
 * @param {Session[]} sessions
 * @param {Session | undefined} best
 * @param {Sheet} sheet
 * @param {number} downtime
 */
export function showPlot(sessions, best, sheet, downtime) {
  const plot = part("plot");
  const [width, height] = [Math.max(plot.getBoundingClientRect().width, 280), 280];
  const [left, right, top, bottom] = [34, width - 20, 26, height - 62];
  const prices = [sheet.taught, sheet.selfTaught];
  const costs = [...prices, ...sessions.map(({ cost }) => cost)];
  const [least, most] = [Math.floor(Math.min(...costs)), Math.ceil(Math.max(...costs))];
  /** @type {(days: number) => number} */
  const x = (days) => left + ((right - left) * days) / downtime;
  /** @type {(cost: number) => number} */
  const y = (cost) => bottom - ((bottom - top) * (cost - least)) / (most - least || 1);
  /** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => void} */
  const draw = (tag, attributes, text = "") => {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
    plot.appendChild(shape).textContent = text;
  };
  /** @type {(x: number, y: number, anchor: string, text: string | number) => void} */
  const write = (x, y, anchor, text) => draw("text", { x, y, "text-anchor": anchor }, `${text}`);

  plot.replaceChildren();
  plot.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (let cost = least; cost <= most; cost += Math.ceil((most - least) / 6) || 1) {
    draw("path", { d: `M${left} ${y(cost)}H${right}` });
    write(left - 8, y(cost) + 4, "end", cost);
  }
  for (const [index, name] of ["taught", "self-taught"].entries()) {
    const isLower = index === Number(sheet.selfTaught < sheet.taught);
    draw("path", { d: `M${left} ${y(prices[index])}H${right}`, class: "price" });
    write(left, y(prices[index]) + (isLower ? 17 : -11), "start", `${name}: ${prices[index]}`);
  }
  /** @type {number[]} */
  const labelled = [];
  for (const { days } of best ? [best, ...sessions] : sessions) {
    if (labelled.some((other) => Math.abs(x(days) - x(other)) < 9 * `${days}`.length + 8)) continue;
    write(x(days), bottom + 38, "middle", days);
    labelled.push(days);
  }
  write((left + right) / 2, height - 5, "middle", "Length in days");
  for (const committed of [false, true]) {
    const steps = sessions
      .filter((session) => session.committed === committed)
      .map(({ days, cost }, index) =>
        index ? `H${x(days)}V${y(cost)}` : `M${x(days)} ${y(cost)}`,
      );
    const kind = `steps ${committed ? "committed" : "free"}`;
    if (steps.length > 0) draw("path", { d: `${steps.join("")}H${right + 6}`, class: kind });
  }
  if (best) draw("circle", { cx: x(best.days), cy: y(best.cost), r: 7 });
}
