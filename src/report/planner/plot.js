// Plots the expected cost against the session's length, as SVG. Sizes are in pixels.

import { element } from "./tables.js";

/** @import {Answer} from "./lookup.js" */
/** @import {AdviceTable} from "./tables.js" */

const HEIGHT = 280;
const LEAST_WIDTH = 280;
const MARGIN = { left: 34, right: 20, top: 26, bottom: 62 };
const MOST_GRID_STEPS = 6;
/** About how wide a digit of a label is, and the least space between two labels. */
const DIGIT_WIDTH = 9;
const LABEL_GAP = 8;

/**
 * @typedef {object} PlotArea The part of the picture inside the axes.
 * @property {number} left
 * @property {number} right
 * @property {number} bottom
 * @property {number} leastCost At the bottom.
 * @property {number} mostCost At the top.
 * @property {(days: number) => number} x
 * @property {(cost: number) => number} y
 */

/**
 * @param {Answer} answer
 * @param {number} width Of the whole picture.
 * @returns {PlotArea} One that holds both prices and every session's cost.
 */
function plotArea({ table, sessions, downtime }, width) {
  const costs = [table.taught, table.selfTaught, ...sessions.map((session) => session.cost)];
  const leastCost = Math.floor(Math.min(...costs));
  const mostCost = Math.ceil(Math.max(...costs));
  const costSpan = Math.max(mostCost - leastCost, 1);
  const left = MARGIN.left;
  const right = width - MARGIN.right;
  const bottom = HEIGHT - MARGIN.bottom;
  return {
    left,
    right,
    bottom,
    leastCost,
    mostCost,
    x: (days) => left + ((right - left) * days) / downtime,
    y: (cost) => bottom - ((bottom - MARGIN.top) * (cost - leastCost)) / costSpan,
  };
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
function drawShape(tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return element("plot").appendChild(shape);
}

/**
 * @param {string | number} text
 * @param {number} x
 * @param {number} y
 * @param {"start" | "middle" | "end"} anchor
 */
function drawText(text, x, y, anchor) {
  drawShape("text", { x, y, "text-anchor": anchor }).textContent = String(text);
}

/** @param {PlotArea} area */
function drawCostAxis(area) {
  const step = Math.max(Math.ceil((area.mostCost - area.leastCost) / MOST_GRID_STEPS), 1);
  for (let cost = area.leastCost; cost <= area.mostCost; cost += step) {
    drawShape("path", { d: `M${area.left} ${area.y(cost)}H${area.right}` });
    drawText(cost, area.left - 8, area.y(cost) + 4, "end");
  }
}

/**
 * The lower price is labelled under its line and the higher over it, so that they never collide.
 * @param {PlotArea} area
 * @param {AdviceTable} table
 */
function drawPrices(area, { taught, selfTaught }) {
  const prices = [
    { name: "taught", price: taught, isLower: taught <= selfTaught },
    { name: "self-taught", price: selfTaught, isLower: selfTaught < taught },
  ];
  for (const { name, price, isLower } of prices) {
    const y = area.y(price);
    drawShape("path", { d: `M${area.left} ${y}H${area.right}`, class: "price" });
    drawText(`${name}: ${price}`, area.left, isLower ? y + 17 : y - 11, "start");
  }
}

/**
 * Labels each length that there is room for. The best one comes first, so it always has a label.
 * @param {PlotArea} area
 * @param {Answer} answer
 */
function drawLengthAxis(area, { sessions, best }) {
  /** @type {{x: number, reach: number}[]} */
  const drawn = [];
  for (const { days } of best ? [best, ...sessions] : sessions) {
    const x = area.x(days);
    const reach = (DIGIT_WIDTH * String(days).length + LABEL_GAP) / 2;
    if (drawn.some((other) => Math.abs(x - other.x) < reach + other.reach)) continue;
    drawText(days, x, area.bottom + 38, "middle");
    drawn.push({ x, reach });
  }
  drawText("Length in days", (area.left + area.right) / 2, HEIGHT - 5, "middle");
}

/**
 * A cost holds until the next length, so each line is a staircase.
 * @param {PlotArea} area
 * @param {Answer} answer
 */
function drawCostLines(area, { sessions }) {
  for (const committed of [false, true]) {
    const [first, ...rest] = sessions.filter((session) => session.committed === committed);
    if (!first) continue;
    let path = `M${area.x(first.days)} ${area.y(first.cost)}`;
    for (const { days, cost } of rest) path += `H${area.x(days)}V${area.y(cost)}`;
    // It runs a little past the edge, so that a step on the last day still shows.
    path += `H${area.right + 6}`;
    drawShape("path", { d: path, class: committed ? "steps committed" : "steps uncommitted" });
  }
}

/** @param {Answer} answer */
export function showPlot(answer) {
  const plot = element("plot");
  const width = Math.max(plot.getBoundingClientRect().width, LEAST_WIDTH);
  plot.replaceChildren();
  plot.setAttribute("viewBox", `0 0 ${width} ${HEIGHT}`);

  const area = plotArea(answer, width);
  drawCostAxis(area);
  drawPrices(area, answer.table);
  drawLengthAxis(area, answer);
  drawCostLines(area, answer);
  if (answer.best) {
    drawShape("circle", { cx: area.x(answer.best.days), cy: area.y(answer.best.cost), r: 7 });
  }
}
