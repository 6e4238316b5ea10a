/** Beside the dice: the placard, the stickman's call, what the throw did for me, and the latest totals. */

import { el, find } from "../../shared/dom.js";
import { rulesPanel } from "../panels/about.js";
import { historyPanel, totalMark } from "../panels/history.js";
import { throwPanel } from "../panels/throw.js";
import { netOf, sum } from "../selectors.js";
import { redraw, toneOf } from "./parts.js";

/** @import { Context, Throw } from "../types.js" */

const PLACARD_LINES = 3;
const RESULTS_SHOWN = 2;
const RECENT_THROWS = 10;

/**
 * A call in pieces, so that a narrow stage wraps or drops a whole sentence and never cuts a word.
 * @param {string} words
 */
const sentences = (words) =>
  (words.match(/[^.!]+[.!]*\s*/g) ?? []).map((sentence) => el("span", {}, sentence));

/**
 * @param {string} words
 * @param {string[]} details
 */
const spoken = (words, details) =>
  el(
    "span",
    { class: "call-text" },
    el("span", { class: "call-words" }, sentences(words)),
    details.map((text) => el("span", { class: "call-detail" }, text)),
  );

/**
 * @param {Context} context
 * @param {Throw | undefined} thrown
 */
function callLines({ state, mode, signed }, thrown) {
  const standing = [state.point ? `The point is ${state.point}` : "Coming out"];
  if (state.rolling) return spoken("Dice are out…", []);
  if (!thrown) return spoken("Place your bets", standing);
  const words = thrown.call ?? `${sum(thrown.dice)} was the last throw`;
  if (mode === "watch" || !thrown.results?.length)
    return spoken(words, thrown.call && thrown.event === "point_set" ? [] : standing);
  const largest = [...thrown.results].sort((a, b) => Math.abs(b.net) - Math.abs(a.net));
  const more = largest.length - RESULTS_SHOWN;
  const net = netOf(thrown);
  return [
    spoken(
      words,
      largest.slice(0, RESULTS_SHOWN).map(({ text }) => text),
    ),
    (net !== 0 || more > 0) &&
      el(
        "span",
        { class: `call-net ${toneOf(net)}` },
        signed(net),
        more > 0 && el("small", {}, `${more} more`),
      ),
  ];
}

/** @param {Context} context */
export function stageView(context) {
  const { root, state } = context;
  const placard = find(root, ".placard");
  const call = find(root, ".call");
  const recent = find(root, ".recent");
  if (context.mode === "play") {
    placard.addEventListener("click", () => context.open(rulesPanel));
    recent.addEventListener("click", () => context.open(historyPanel));
    call.addEventListener("click", () => {
      const last = state.history.at(-1);
      context.open(last ? throwPanel(last) : historyPanel);
    });
  } else for (const control of [placard, call, recent]) control.tabIndex = -1;

  return () => {
    const last = state.history.at(-1);
    const lines = state.layout.placard.slice(0, PLACARD_LINES);
    redraw(placard, lines, () => lines.map((line) => el("span", {}, line)));
    redraw(call, [last?.roll, state.rolling, state.point], () => callLines(context, last));
    redraw(recent, last?.roll, () => [
      el("span", { class: "visually-hidden" }, "Latest throws"),
      ...state.history.slice(-RECENT_THROWS).reverse().map(totalMark),
    ]);
  };
}
