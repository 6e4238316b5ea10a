/** A student's page at their own pace. With no projector to look at, it draws the charts itself. */

import { el } from "../shared/dom.js";
import { CHARTS } from "../shared/svg-charts.js";
import { room } from "../shared/svg-plot.js";
import { addPainters } from "./blocks.js";
import "./student.js";

/** @import { Chart } from "../shared/chart-types.js" */

const WIDTH = 680;
const HEIGHT = 440;
const DOTS_HEIGHT = 320;
const SPAN_HEIGHT = 110;

/**
 * Its title is ordinary text, which can wrap.
 * @param {(block: any) => Element} draw
 */
function onPhone(draw) {
  return (/** @type {Chart} */ block) => {
    room.width = WIDTH;
    room.height = block.kind === "dots" ? DOTS_HEIGHT : HEIGHT;
    if (block.kind === "spans") room.height = 130 + SPAN_HEIGHT * block.rows.length;
    const title = "title" in block && block.title;
    return el("figure", {}, draw({ ...block, title: "" }), el("figcaption", {}, title));
  };
}

addPainters(
  Object.fromEntries(Object.entries(CHARTS).map(([kind, draw]) => [kind, onPhone(draw)])),
);
