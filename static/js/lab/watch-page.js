/** One session of a run, on the felt. Its address is the run's, with the strategy and session chosen. */

import { el, fill, find, setAttributes } from "../shared/dom.js";
import { changed, keepInAddress, linkedSettings, linkTo, reloadOnNewLink } from "./links.js";
import { withKeptDice } from "./my-dice.js";
import { mountReplay } from "./replay.js";
import { ask, Refused } from "./stream.js";

/** What this page adds to its run's address. */
const OWN_KEYS = ["watch", "named", "at", "session", "throw", "median", "best", "worst"];

const [root, status, about] = ["replay", "status", "about"].map((name) =>
  find(document, `[data-${name}]`),
);
const chooser = /** @type {HTMLFormElement} */ (find(document, "[data-sessions]"));
const number = /** @type {HTMLInputElement} */ (find(chooser, "input"));
const notable = [...chooser.querySelectorAll("[data-notable]")];
const settings = linkedSettings();
let asking = new AbortController();
let stop = () => {};

/**
 * @param {string} session
 * @param {number} [first]
 */
async function watch(session, first = 0) {
  asking.abort();
  stop();
  const mine = new AbortController();
  asking = mine;
  number.value = session;
  status.className = "muted";
  status.textContent = "Playing the session…";
  try {
    const sent = withKeptDice(changed(settings, { session: [session] }));
    /** @type {import("./trace-types.js").Trace} */
    const trace = await ask(root.dataset.replay ?? "", sent, mine.signal, (words) => {
      status.textContent = words;
    });
    settings.set("session", session);
    status.textContent = "";
    show(trace, first);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (mine.signal.aborted) return;
    status.className = "notice error";
    status.textContent = error.message;
  }
}

/**
 * @param {import("./trace-types.js").Trace} trace
 * @param {number} first
 */
function show(trace, first) {
  find(document, "h1").textContent = trace.title;
  for (const button of notable)
    setAttributes(button, { "aria-pressed": sessionOf(button) === settings.get("session") });
  fill(
    about,
    trace.warnings.map((warning) => el("p", { class: "notice warning" }, warning)),
    el("p", {}, trace.ending, " ", el("span", { class: "muted" }, trace.conditions)),
  );
  stop = mountReplay(root, trace, first, (at) => {
    settings.set("throw", String(at + 1));
    keepInAddress(settings);
  });
}

/** @param {Element} button */
function sessionOf(button) {
  return settings.get(button.getAttribute("data-notable") ?? "") ?? "";
}

for (const button of notable) {
  button.toggleAttribute("hidden", !sessionOf(button));
  button.addEventListener("click", () => watch(sessionOf(button)));
}
chooser.hidden = settings.get("length") === "dice";
chooser.addEventListener("submit", (event) => {
  event.preventDefault();
  watch(number.value);
});
const run = changed(settings, Object.fromEntries(OWN_KEYS.map((key) => [key, []])));
find(document, "[data-to-run]").setAttribute("href", linkTo("/lab/", run));
reloadOnNewLink();
watch(settings.get("session") ?? "1", Number(settings.get("throw")) - 1 || 0);
