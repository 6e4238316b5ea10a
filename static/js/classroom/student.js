/** The student's phone. */

import { el, find } from "../shared/dom.js";
import { drawBlocks } from "./blocks.js";
import { drawButton } from "./controls.js";
import { joinClass } from "./link.js";
import { morph } from "./morph.js";
import { tendMounts } from "./mounts.js";

/** @import { StudentFrame } from "./frame-types.js" */

const screen = find(document, ".student-screen");
let shown = "";

// This page is also the answer to the joining form, which a reload shouldn't send again.
if (!screen.dataset.homework) history.replaceState(null, "", `/c/${screen.dataset.class}/`);

/** @param {StudentFrame} frame */
function heading({ title, name, menu }) {
  return el(
    "div",
    { class: "student-head" },
    el("h1", { "aria-live": "polite" }, title),
    menu &&
      el(
        "details",
        { class: "student-menu" },
        el("summary", {}, name),
        el("div", { class: "blocks card" }, drawBlocks(menu)),
      ),
  );
}

/**
 * Back and Next, for homework.
 * @param {StudentFrame} frame
 */
function footer({ moves = [], step = 0, steps = 0 }) {
  const marks = Array.from({ length: steps }, (_, at) => el("i", { "data-reached": at <= step }));
  return el(
    "div",
    { class: "student-moves", hidden: !moves.length },
    el("span", { role: "img", "aria-label": `Step ${step + 1} of ${steps}` }, marks),
    moves.map(drawButton),
    el("small", {}, moves.at(-1)?.closed),
  );
}

joinClass("student", (frame, send) => {
  const { place, paused, blocks, ask_id = [] } = frame;
  const felt = blocks[0]?.kind === "felt" ? blocks[0].code : "";
  screen.toggleAttribute("data-felt", Boolean(felt));
  morph(
    screen,
    heading(frame),
    el("div", { class: "student-id", hidden: !ask_id.length }, drawBlocks(ask_id)),
    el("div", { class: "blocks", "data-key": felt || place, inert: paused }, drawBlocks(blocks)),
    footer(frame),
    el(
      "p",
      { class: "student-paused", role: "status" },
      paused && [el("b", {}, "Paused"), " Eyes to the front, please."],
    ),
  );
  tendMounts({ mode: "play", send });
  const page = `${place} ${frame.finished}`;
  if (page !== shown) window.scrollTo(0, 0);
  shown = page;
});

document.addEventListener("click", ({ target }) => {
  const menu = screen.querySelector(".student-menu");
  if (target instanceof Node && !menu?.contains(target)) menu?.removeAttribute("open");
});
