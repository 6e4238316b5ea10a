/** The projector's picture, in templates/classroom/_slide.html. The teacher's page shows it too. */

import { el, find } from "../shared/dom.js";
import { CHARTS } from "../shared/svg-charts.js";
import { room } from "../shared/svg-plot.js";
import { addPainters, drawBlocks } from "./blocks.js";
import { morph } from "./morph.js";

/** @import { ProjectorFrame } from "./frame-types.js" */

addPainters(CHARTS);

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {ProjectorFrame} frame */
export function drawSlide(frame) {
  const slide = find(document, ".slide");
  const { main, side, caption } = frame.slide;
  room.width = side.length ? 880 : 1200;
  room.height = (caption ? 460 : 510) - (main.length - 1) * 80;
  const heading = slide.closest(".projector") ? "h1" : "h2";
  morph(
    find(slide, ".slide-titles"),
    el("p", {}, frame.lesson ?? "Probability with dice"),
    el(heading, {}, frame.title),
  );
  morph(
    find(slide, ".slide-body"),
    el("div", { class: "slide-main", "data-key": keyOf(frame) }, drawBlocks(main)),
    el("div", { class: "slide-side", hidden: !side.length }, drawBlocks(side)),
    el("p", { class: "slide-caption", hidden: !caption }, caption),
  );
  const steps = Array.from({ length: frame.steps }, (_, step) =>
    el("i", { "data-reached": step <= frame.step }),
  );
  morph(
    find(slide, ".slide-foot"),
    el("span", {}, counted(frame.people, "student"), frame.locked && " · locked"),
    frame.simulated > 0
      ? el("b", {}, `○ ${counted(frame.simulated, "simulated student")}`)
      : frame.simulated_play && el("b", {}, "Includes play by simulated students"),
    el("span", { class: "slide-steps", "aria-hidden": true }, steps),
  );
  find(slide, ".slide-paused").hidden = !frame.paused;
}

/**
 * A new step is drawn afresh, except that a felt stays mounted.
 * @param {ProjectorFrame} frame
 */
function keyOf(frame) {
  const [first] = frame.slide.main;
  return first?.kind === "felt" ? first.code : frame.place;
}
