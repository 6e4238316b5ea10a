/** The teacher's controls. */

import { el, find } from "../shared/dom.js";
import { drawBlocks } from "./blocks.js";
import { drawButton, drawButtons } from "./controls.js";
import { joinClass } from "./link.js";
import { morph } from "./morph.js";
import { tendMounts } from "./mounts.js";
import { listenForKeys, moveButtons } from "./remote.js";
import { drawRoster, headcount } from "./roster.js";
import { drawSlide } from "./slide.js";

/** @import { Asking, TeacherFrame } from "./frame-types.js" */

const SLIDE_WIDTH = 1280;

/** @type {TeacherFrame | undefined} */
let current;
let chosenStudent = 0;

/** @param {string} name */
const part = (name) => find(document, `.teacher-${name}`);

/** @param {TeacherFrame} frame */
function notes({ notes, minutes_here }) {
  if (!notes) return null;
  const questions = notes.ask.map(([question, answer]) => [
    el("dt", {}, question),
    el("dd", {}, answer),
  ]);
  const late = minutes_here > notes.minutes;
  return el(
    "section",
    { class: "card", "aria-label": "Notes for this step" },
    el(
      "h2",
      {},
      `${notes.title} `,
      el("small", { class: late && "loss" }, `${minutes_here} of ${notes.minutes} min`),
    ),
    el(
      "ul",
      {},
      notes.do.map((line) => el("li", {}, line)),
    ),
    el("h3", { class: "eyebrow", hidden: !questions.length }, "Ask"),
    el("dl", {}, questions.flat()),
  );
}

/** @param {Asking} panel */
function asking({ key, blocks }) {
  return [
    el("h2", {}, "Ask your own question"),
    el("div", { class: "blocks", "data-key": key }, drawBlocks(blocks)),
  ];
}

/** @param {TeacherFrame} frame */
function outline({ plan, lesson, leave, restart }) {
  const steps = drawButtons(...plan).map((button) => el("li", {}, button));
  return el(
    "section",
    { class: "card", "aria-label": "Steps" },
    el("h2", {}, lesson),
    el("ol", { class: "teacher-steps" }, steps),
    el("div", { class: "cluster" }, drawButtons(leave, restart)),
  );
}

/** @param {TeacherFrame} frame */
function results({ files, keep, end, erase, erased }) {
  const links = files.map(([title, href]) =>
    el("li", {}, el("a", { href, download: true }, `${title} (CSV)`)),
  );
  return [
    el("h2", {}, "Results"),
    links.length ? el("ul", {}, links) : el("p", {}, "Each lesson’s results will be here."),
    ...drawBlocks(keep),
    el("p", { class: "muted small", hidden: !erased }, "The names have been erased."),
    el("div", { class: "cluster" }, drawButtons(end, erase)),
  ];
}

/** @param {TeacherFrame} frame */
function lessonChoices({ lessons }) {
  return lessons.map((each, at) => drawButton({ ...each, label: `${at + 1}. ${each.label}` }));
}

const send = joinClass("teacher", (frame, send) => {
  current = frame;
  const inLesson = frame.steps > 0;
  drawSlide(frame);
  morph(part("moves"), el("p", {}, headcount(frame)), moveButtons(frame));
  morph(
    part("tools"),
    el("div", { class: "blocks card", "data-key": frame.place }, drawBlocks(frame.tools)),
  );
  morph(part("asking"), frame.asking && asking(frame.asking));
  part("asking").hidden = !frame.asking;
  morph(part("notes"), inLesson && [notes(frame), outline(frame)]);
  morph(part("roster"), drawRoster(frame, chosenStudent));
  morph(part("results"), results(frame));
  morph(part("settings"), el("h2", {}, "Settings"), drawButtons(...frame.switches));
  morph(part("choices"), lessonChoices(frame));
  part("moves").hidden = part("notes").hidden = !inLesson;
  morph(part("homework"), el("h2", {}, "Homework"), drawBlocks(frame.homework));
  part("homework").hidden = !frame.homework.length;
  part("tools").hidden = !frame.tools.length;
  part("lessons").hidden = !frame.lessons.length;
  part("roster").hidden = part("settings").hidden = frame.ended;
  tendMounts({ mode: "watch", send });
});
listenForKeys(() => current, send);

// The preview is the projector's own picture, shrunk whole, so nothing in it is laid out anew.
new ResizeObserver(() => {
  const preview = part("preview");
  preview.style.setProperty("--fit", String(preview.clientWidth / SLIDE_WIDTH));
}).observe(part("preview"));

part("roster").addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-student]");
  if (!button || !current) return;
  const id = Number(button.getAttribute("data-student"));
  chosenStudent = id === chosenStudent ? 0 : id;
  morph(part("roster"), drawRoster(current, chosenStudent));
  if (chosenStudent) find(part("roster"), "[name=name]").focus();
});
