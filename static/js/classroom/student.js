/** The student's phone. */

import { el, find } from "../shared/dom.js";
import { drawBlocks } from "./blocks.js";
import { joinClass } from "./link.js";
import { morph } from "./morph.js";
import { tendMounts } from "./mounts.js";

const screen = find(document, ".student-screen");
let shown = "";

// This page is also the answer to the joining form, which a reload shouldn't send again.
history.replaceState(null, "", `/c/${screen.dataset.class}/`);

joinClass("student", ({ place, title, name, paused, blocks }, send) => {
  const felt = blocks[0]?.kind === "felt" ? blocks[0].code : "";
  screen.toggleAttribute("data-felt", Boolean(felt));
  morph(
    screen,
    el(
      "div",
      { class: "student-head" },
      el("h1", { "aria-live": "polite" }, title),
      el("p", {}, name),
    ),
    el("div", { class: "blocks", "data-key": felt || place, inert: paused }, drawBlocks(blocks)),
    el(
      "p",
      { class: "student-paused", role: "status" },
      paused && [el("b", {}, "Paused"), " Eyes to the front, please."],
    ),
  );
  tendMounts({ mode: "play", send });
  if (place !== shown) window.scrollTo(0, 0);
  shown = place;
});
