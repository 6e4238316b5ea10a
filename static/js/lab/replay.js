/** Steps through a traced session, forwards and back. It needs css/lab/replay.css. */

import { el, fill, setAttributes } from "../shared/dom.js";
import { money, signedMoney } from "../shared/money.js";
import { svg } from "../shared/svg-plot.js";
import { replayFelt } from "./replay-felt.js";

/** @import { Moment, Move, Result, Trace } from "./trace-types.js" */

const PLAY_MS = 1400;
// A stake that is only raised to the minimum, or to pay evenly, is made all the same.
const MINOR_MISFITS = ["uneven", "minimum"];

/**
 * @param {HTMLElement} root
 * @param {Trace} trace
 * @param {number} first The moment to start at, counted from 0
 * @param {(at: number) => void} [moved]
 * @returns {() => void} Stops it playing
 */
export function mountReplay(root, trace, first, moved = () => {}) {
  const { moments } = trace;
  const last = moments.length - 1;
  const felt = replayFelt(trace.layout);
  const notes = el("div", { class: "replay-notes stack" });
  const standing = el("p", { class: "replay-standing", role: "status" });
  const slider = el("input", { type: "range", min: 0, max: last, "aria-label": "Throw" });
  const marker = svg("line", { y1: 0, y2: 100, class: "replay-marker" });
  let at = 0;
  let timer = 0;

  /** @param {(moment: Moment) => boolean} wanted */
  const nextWith = (wanted) => moments.findIndex((each, index) => index > at && wanted(each));
  /** @type {[string, () => number][]} Each is out of use while it leads nowhere. */
  const ways = [
    ["Back", () => at - 1],
    ["Next", () => (at < last ? at + 1 : -1)],
    ["Next shooter", () => nextWith(({ shooter }) => shooter > moments[at].shooter)],
    ["Next bet that didn’t fit", () => nextWith(({ moves }) => moves.some(didNotFit))],
  ];
  const buttons = ways.map(([label, target], index) => {
    const onclick = () => target() >= 0 && step(target());
    const look = ["button", "button primary"][index] ?? "button quiet";
    return el("button", { class: look, type: "button", onclick }, label);
  });
  const [back, next, ...jumps] = buttons;
  jumps[0].hidden = moments[last].shooter === 1;
  jumps[1].hidden = !moments.some(({ moves }) => moves.some(didNotFit));
  const play = el("button", { class: "button", type: "button", onclick: playOrPause }, "Play");

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }

  function playOrPause() {
    if (timer) return pause();
    go(at === last ? 0 : at + 1);
    play.textContent = "Pause";
    timer = setInterval(() => (at < last ? go(at + 1) : pause()), PLAY_MS);
  }

  /** @param {number} index */
  function step(index) {
    pause();
    go(index);
  }

  /** @param {number} index */
  function go(index) {
    at = Math.max(0, Math.min(last, index));
    const moment = moments[at];
    const place = moment.dice ? `Throw ${at + 1} of ${last}` : "After the last throw";
    felt.show(moment);
    fill(notes, notesOn(moment, trace));
    fill(standing, standingAt(place, moment, trace.start_cents));
    slider.value = String(at);
    setAttributes(slider, { "aria-valuetext": place });
    setAttributes(marker, { x1: at, x2: at });
    for (const [each, button] of buttons.entries())
      setAttributes(button, { "aria-disabled": ways[each][1]() < 0 });
    moved(at);
  }

  slider.addEventListener("input", () => step(slider.valueAsNumber));
  const controls = el(
    "div",
    { class: "replay-controls" },
    standing,
    el("div", { class: "replay-track" }, bankrollLine(trace, marker), slider),
    el("div", { class: "replay-buttons" }, back, play, next),
  );
  const element = el(
    "div",
    { class: "replay" },
    felt.element,
    el("div", { class: "replay-side" }, notes, el("div", { class: "cluster" }, jumps)),
    controls,
  );
  element.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider && !event.altKey && !event.metaKey) step(at + by);
  });
  fill(root, element);
  felt.build();
  go(first);
  return pause;
}

/** @param {Move} move */
const didNotFit = ({ misfit, to_cents }) =>
  misfit !== null && !(to_cents && MINOR_MISFITS.includes(misfit));

/** @param {number} cents */
const toneOf = (cents) => (cents > 0 ? "win" : cents < 0 ? "loss" : "muted");

/**
 * @param {string} place
 * @param {Moment} moment
 * @param {number} start
 */
function standingAt(place, { shooter, bankroll_cents, worth_cents }, start) {
  const net = worth_cents - start;
  const staked = worth_cents - bankroll_cents;
  return [
    el("span", {}, el("b", {}, place), ` · shooter ${shooter}`),
    el(
      "span",
      {},
      el("b", { "data-tone": toneOf(net) }, signedMoney(net)),
      ` · bankroll ${money(bankroll_cents)}`,
      staked > 0 && `, and ${money(staked)} on the table`,
    ),
  ];
}

/**
 * @param {Moment} moment
 * @param {Trace} trace
 */
function notesOn({ moves, bets, dice, point, call, results, counts }, trace) {
  const byRule = [...new Set(moves.map(({ rule }) => rule))].map((rule) =>
    el(
      "div",
      { class: "replay-rule" },
      moves
        .filter((move) => move.rule === rule)
        .map((move) => el("p", { "data-tone": didNotFit(move) && "brass" }, move.words)),
      el("p", { class: "help" }, el("b", {}, `Bet ${rule + 1}: `), trace.rules[rule]),
    ),
  );
  const names = Object.fromEntries(trace.layout.spots.map(({ spot, name }) => [spot, name]));
  const standing = Object.entries(bets).map(([spot, cents]) => `${names[spot]} ${money(cents)}`);
  const kept = Object.entries(counts).map(([name, value]) => `${name} is ${+value.toFixed(2)}`);
  const outcomes = results.map(({ words, net_cents }) =>
    el("p", { "data-tone": toneOf(net_cents) }, words),
  );
  /** @param {string} words */
  const quiet = (words) => el("p", { class: "muted" }, words);
  const when = dice ? "Before the throw" : "And then";
  return [
    el(
      "section",
      {},
      el(
        "p",
        { class: "replay-heading" },
        `${when}, with the point ${point ? `on ${point}` : "off"}`,
      ),
      byRule.length ? byRule : quiet(standing.length ? "The bets stay as they are." : "No bet."),
      standing.length > 0 && el("p", { class: "visually-hidden" }, `Bets: ${standing.join(", ")}.`),
    ),
    el(
      "section",
      {},
      el("p", { class: "replay-heading" }, dice ? `${dice.join(" and ")}: ${call}` : "The end"),
      !dice ? el("p", {}, trace.ending) : outcomes.length ? outcomes : quiet("No bet is decided."),
      kept.length > 0 && quiet(`Now ${kept.join(", and ")}.`),
    ),
  ];
}

/**
 * The bankroll after each throw, over a line at where it started.
 * @param {Trace} trace
 * @param {Element} marker
 */
function bankrollLine({ moments, start_cents }, marker) {
  const worths = moments.map((moment) => moment.worth_cents);
  const [low, high] = [Math.min, Math.max].map((end) =>
    worths.reduce((a, b) => end(a, b), start_cents),
  );
  const y = (/** @type {number} */ cents) =>
    high === low ? 50 : 95 - (90 * (cents - low)) / (high - low);
  const width = Math.max(1, worths.length - 1);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} 100`, preserveAspectRatio: "none", "aria-hidden": true },
    svg("line", { x2: width, y1: y(start_cents), y2: y(start_cents), class: "replay-start" }),
    svg("polyline", {
      points: worths.map((cents, at) => `${at},${y(cents).toFixed(1)}`).join(" "),
    }),
    marker,
  );
}
