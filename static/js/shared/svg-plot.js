/** What the SVG charts share. They are drawn in the units of a 1280 × 720 slide, and scale. */

import { fill, setAttributes } from "./dom.js";

/** @import { Axis, Mark } from "./chart-types.js" */
/** @import { Attribute, Child } from "./dom.js" */
/** @typedef {(value: number) => number} Scale */

/** The room that there is for the chart, which a page sets before drawing. */
export const room = { width: 1200, height: 480 };
/** Under the plot: the tick labels and the axis's title. */
export const FOOT = 84;
const LETTER_WIDTH = 13;

/**
 * @param {string} tag
 * @param {Record<string, Attribute>} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  const rounded = Object.entries(attributes).map(([name, value]) => [
    name,
    typeof value === "number" ? Math.round(value * 10) / 10 : value,
  ]);
  setAttributes(element, Object.fromEntries(rounded));
  fill(element, ...children);
  return element;
}

/**
 * @param {{summary: string, title?: string}} block
 * @param {...(Child | Child[])} layers
 */
export function chart({ summary, title }, ...layers) {
  const viewBox = `0 0 ${room.width} ${room.height}`;
  return svg(
    "svg",
    { class: "svg-chart", viewBox, role: "img", "aria-label": summary },
    layers.map((layer) => svg("g", {}, layer)),
    title && label(room.width / 2, room.height - 10, title, "axis-title"),
  );
}

/**
 * @param {number} x
 * @param {number} y
 * @param {string} text
 * @param {string} [style]
 * @param {string} [anchor]
 */
export function label(x, y, text, style = "", anchor = "middle") {
  return svg("text", { x, y, class: style, "text-anchor": anchor }, text);
}

/**
 * @param {{low: number, high: number}} range
 * @param {number} from
 * @param {number} to
 * @returns {Scale}
 */
export function scale({ low, high }, from, to) {
  return (value) => from + ((value - low) / (high - low)) * (to - from);
}

/**
 * @param {Axis} axis
 * @param {Scale} x
 */
export function bottomAxis(axis, x) {
  const y = room.height - FOOT;
  const { ticks } = axis;
  const widest = LETTER_WIDTH * Math.max(...ticks.map(([, text]) => text.length + 1));
  const every = Math.ceil((widest * (ticks.length - 1)) / (x(axis.high) - x(axis.low)));
  return [
    svg("line", { class: "rule", x1: x(axis.low), x2: x(axis.high), y1: y, y2: y }),
    ...ticks.flatMap(([at, text], index) => [
      svg("line", { class: "rule", x1: x(at), x2: x(at), y1: y, y2: y + 8 }),
      label(x(at), y + 37, index % every ? "" : text),
    ]),
  ];
}

/**
 * Upright lines, each named at its top.
 * @param {Mark[]} marks
 * @param {Scale} x
 */
export function markLines(marks, x) {
  return marks.map(({ at, label: text, tone }) => {
    const anchor = x(at) > room.width - 120 ? "end" : x(at) < 120 ? "start" : "middle";
    return svg(
      "g",
      { class: "mark", "data-tone": tone },
      svg("line", { x1: x(at), x2: x(at), y1: 38, y2: room.height - FOOT }),
      label(x(at), 26, text, "strong", anchor),
    );
  });
}
