/** Beside the dice: the placard, the stickman's call, what the throw did for me, and the latest totals. */

import { el, find } from "../../shared/dom.js";
import { rulesPanel } from "../panels/about.js";
import { historyPanel, totalMark } from "../panels/history.js";
import { throwPanel } from "../panels/throw.js";
import { netOf, sum } from "../selectors.js";
import { redraw, toneOf } from "./parts.js";

/** @import { Context, Throw } from "../types.js" */

const PLACARD_LINES = 3;
const RECENT_THROWS = 10;

/**
 * @param {Context} context
 * @param {Throw | undefined} thrown
 */
function callLines({ state, mode, signed, ui }, thrown) {
  const standing = state.point ? `The point is ${state.point}` : "Coming out";
  if (state.rolling) return [el("span", { class: "call-words" }, "Dice are out…")];
  if (!thrown)
    return [
      el("span", { class: "call-words" }, "Place your bets"),
      el("span", { class: "call-detail" }, standing),
    ];
  const results =
    mode === "play"
      ? [...(thrown.results ?? [])].sort((a, b) => Math.abs(b.net) - Math.abs(a.net))
      : [];
  const shown = results.slice(0, ui.compact ? 1 : 2);
  const more = results.length - shown.length;
  return [
    el("span", { class: "call-words" }, thrown.call ?? `${sum(thrown.dice)} was the last throw`),
    shown.length === 0 && el("span", { class: "call-detail" }, standing),
    ...shown.map(({ text }) => el("span", { class: "call-detail" }, text)),
    results.length > 0 &&
      el(
        "span",
        { class: `call-net ${toneOf(netOf(thrown))}` },
        signed(netOf(thrown)),
        more > 0 && el("small", {}, `${more} more`),
      ),
  ];
}

/** @param {Context} context */
export function stageView(context) {
  const { root, state, ui } = context;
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
    redraw(call, [last?.roll, state.rolling, state.point, ui.compact], () =>
      callLines(context, last),
    );
    redraw(recent, last?.roll, () => [
      el("span", { class: "visually-hidden" }, "Latest throws"),
      ...state.history.slice(-RECENT_THROWS).reverse().map(totalMark),
    ]);
  };
}
