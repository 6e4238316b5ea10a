/** The teacher's controls. */

import { el, find } from "../shared/dom.js";
import { drawBlocks } from "./blocks.js";
import { orderButton } from "./controls.js";
import { joinClass } from "./link.js";
import { morph } from "./morph.js";
import { tendMounts } from "./mounts.js";
import { listenForKeys, moveButtons } from "./remote.js";
import { drawRoster, headcount } from "./roster.js";
import { drawSlide } from "./slide.js";

/** @import { Frame } from "./link.js" */

const SWITCHES = {
  own_names: "New students may type their own names",
  chat: "Chat at the class’s table",
  ranking: "Name the five luckiest in “One table”",
};
const RESTART = "Start this lesson again? Its answers and results will be deleted.";
const END = "End the class? Nobody can join or play after that. The results stay.";
const ERASE = "End the class and erase every name for good? The results stay, without names.";

/** @type {Frame | undefined} */
let current;
let chosenStudent = 0;

/** @param {string} name */
const part = (name) => find(document, `.teacher-${name}`);

/** @param {Frame} frame */
function notes({ notes, minutes_here }) {
  const questions = notes.ask.map((/** @type {string[]} */ [question, answer]) => [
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
      notes.do.map((/** @type {string} */ line) => el("li", {}, line)),
    ),
    el("h3", { class: "eyebrow" }, "Ask"),
    el("dl", {}, questions.flat()),
  );
}

/** @param {Frame} frame */
function outline({ plan, step, lesson }) {
  const steps = plan.map(
    (/** @type {[string, number]} */ [title, minutes], /** @type {number} */ at) => {
      const look = { detail: `${minutes} min`, pressed: at === step, style: "quiet" };
      return el("li", {}, orderButton(`${at + 1}. ${title}`, "go", at, look));
    },
  );
  return el(
    "section",
    { class: "card", "aria-label": "Steps" },
    el("h2", {}, lesson),
    el("ol", { class: "teacher-steps" }, steps),
    el(
      "div",
      { class: "cluster" },
      orderButton("Other lessons", "lesson", ""),
      orderButton("Start this lesson again", "restart", null, { confirm: RESTART }),
    ),
  );
}

/** @param {Frame} frame */
function results({ lessons, begun, ended, erased, kept_days }) {
  /** @type {string[][]} */
  const files = lessons.filter((/** @type {string[]} */ [slug]) => begun.includes(slug));
  if (begun.includes("fair-dice")) files.push(["dice-totals", "The dice’s totals"]);
  const links = files.map(([name, title]) =>
    el("li", {}, el("a", { href: `../results/${name}.csv`, download: true }, `${title} (CSV)`)),
  );
  const kept = `The class is deleted ${kept_days} days after its last use.`;
  return [
    el("h2", {}, "Results"),
    links.length ? el("ul", {}, links) : el("p", {}, "Each lesson’s results will be here."),
    el("p", { class: "muted small" }, erased ? `The names have been erased. ${kept}` : kept),
    el(
      "div",
      { class: "cluster" },
      !ended && orderButton("End the class", "end", null, { confirm: END }),
      !erased &&
        orderButton(ended ? "Erase the names" : "End and erase the names", "erase", null, {
          confirm: ERASE,
          style: "danger",
        }),
    ),
  ];
}

/** @param {Frame} frame */
function settings({ switches }) {
  const rows = Object.entries(SWITCHES).map(([name, label]) => {
    const on = switches[name];
    return orderButton(label, name, !on, { detail: on ? "On" : "Off", pressed: on });
  });
  return [el("h2", {}, "Settings"), ...rows];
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
  morph(part("notes"), inLesson && [notes(frame), outline(frame)]);
  morph(part("roster"), drawRoster(frame, chosenStudent));
  morph(part("results"), results(frame));
  morph(part("settings"), settings(frame));
  part("moves").hidden = part("notes").hidden = !inLesson;
  part("tools").hidden = !frame.tools.length;
  part("lessons").hidden = inLesson || frame.ended;
  part("roster").hidden = part("settings").hidden = frame.ended;
  tendMounts({ mode: "watch", send });
});
listenForKeys(() => current, send);

part("roster").addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-student]");
  if (!button || !current) return;
  const id = Number(button.getAttribute("data-student"));
  chosenStudent = id === chosenStudent ? 0 : id;
  morph(part("roster"), drawRoster(current, chosenStudent));
  if (chosenStudent) find(part("roster"), "[name=name]").focus();
});
