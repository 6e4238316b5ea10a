/** The projector's page: the slide, and controls that show while the pointer moves. */

import { el, find } from "../shared/dom.js";
import { drawBlocks } from "./blocks.js";
import { drawButtons } from "./controls.js";
import { joinClass } from "./link.js";
import { morph } from "./morph.js";
import { tendMounts } from "./mounts.js";
import { listenForKeys, moveButtons } from "./remote.js";
import { drawSlide } from "./slide.js";

/** @import { ProjectorFrame } from "./frame-types.js" */

const REMOTE_MS = 3000;
const remote = find(document, ".remote");
const bar = find(remote, ".remote-bar");
const drawer = find(remote, ".remote-tools");
/** @type {ProjectorFrame | undefined} */
let current;

function fullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

const toggleTools = () => showTools(Boolean(drawer.hidden));

/** @param {boolean} open */
function showTools(open) {
  drawer.hidden = !open;
  bar.querySelector("[aria-expanded]")?.setAttribute("aria-expanded", String(open));
}

const send = joinClass("projector", (frame, send) => {
  current = frame;
  drawSlide(frame);
  const lessons = frame.lessons.map((each) => ({ ...each, detail: "" }));
  morph(
    bar,
    el(
      "button",
      { class: "button", hidden: !document.fullscreenEnabled, onclick: fullScreen },
      "Full screen",
    ),
    el(
      "button",
      { class: "button", "aria-expanded": !drawer.hidden, onclick: toggleTools },
      "Tools",
    ),
    drawButtons(...lessons),
    moveButtons(frame),
  );
  morph(
    drawer,
    el("div", { class: "blocks", "data-key": frame.place }, drawBlocks(frame.tools)),
    el(
      "div",
      { class: "cluster" },
      el("a", { class: "button", href: "../teach/", target: "teach" }, "Students and results"),
      drawButtons(frame.simulate, frame.leave, frame.end),
    ),
  );
  tendMounts({ mode: "watch", send });
});
listenForKeys(() => current, send, hideRemote);

/** @type {ReturnType<typeof setTimeout> | undefined} */
let hiding;

function showRemote() {
  remote.toggleAttribute("data-shown", true);
  clearTimeout(hiding);
  hiding = setTimeout(() => {
    if (drawer.hidden && !remote.matches(":hover")) remote.removeAttribute("data-shown");
  }, REMOTE_MS);
}

/** A clicker puts the controls away, wherever the pointer and the focus were left. */
function hideRemote() {
  remote.removeAttribute("data-shown");
  showTools(false);
  dropFocus();
}

function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

// A button that kept the focus after a click would be pressed again by Space.
remote.addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && target instanceof Element && target.closest("button, summary")) dropFocus();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && hideRemote());
document.addEventListener("pointermove", showRemote);
document.addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Node && !remote.contains(target)) showTools(false);
  showRemote();
});
showRemote();
