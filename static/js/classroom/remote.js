/** The controls that the teacher's page and the projector share. */

import { el } from "../shared/dom.js";
import { keyOf } from "../shared/keys.js";
import { drawButton, drawButtons } from "./controls.js";

/** @import { Button, ProjectorFrame } from "./frame-types.js" */
/** @import { Send } from "./link.js" */

const THROWS = ["throw", "rest"];

/**
 * Each keeps its place when another comes or goes, and so keeps the focus.
 * @param {ProjectorFrame} frame
 */
export function moveButtons({ back, next, pause, shortcuts }) {
  if (!next) return [];
  return [
    drawButton({ label: "Back", style: "back", ...(back ?? { closed: "This is the start." }) }),
    ...drawButtons(pause),
    el("span", { class: "cluster" }, shortcuts.map(drawButton)),
    drawButton({ ...next, primary: !shortcuts[0]?.primary, style: "onward" }),
  ];
}

/**
 * The keys of a presentation clicker, T for a throw and P for a pause.
 * @param {() => ProjectorFrame | undefined} current
 * @param {Send} send
 * @param {() => void} [onPress] With this, Space goes on too, unless it is pressing a control
 */
export function listenForKeys(current, send, onPress) {
  document.addEventListener("keydown", (event) => {
    const frame = current();
    const typing =
      event.target instanceof Element && event.target.closest("input, select, textarea");
    if (!frame || typing || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
    /** @type {Record<string, Button | false | null | undefined>} */
    const buttons = {
      arrowright: frame.next,
      pagedown: frame.next,
      " ": onPress && event.target === document.body && frame.next,
      arrowleft: frame.back,
      pageup: frame.back,
      t: frame.shortcuts.find((each) => THROWS.includes(each.order.type)),
      p: frame.pause,
    };
    const button = buttons[keyOf(event).toLowerCase()];
    if (!button) return;
    event.preventDefault();
    onPress?.();
    if (!button.confirm || confirm(button.confirm)) send(button.order);
  });
}
