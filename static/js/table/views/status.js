/** States that everyone must notice: a plaque when play can't go on, and flags for the rest. */

import { nightButtons, nightFlags, nightPlaque } from "../../night/view.js";
import { el, find } from "../../shared/dom.js";
import { whyNot } from "../selectors.js";
import { button, redraw } from "./parts.js";

/** @import { State } from "../types.js" */

/**
 * @param {State} state
 * @returns {{title: string, text: string, exit?: [string, string], resumable?: boolean, wakes?: boolean} | null}
 */
function obstacle(state) {
  const { link, table, host } = state;
  /** @type {[string, string]} */
  const lobby = ["Find another table", "/"];
  if (link === "gone")
    return { title: "This table is gone", text: "It is no longer on this server.", exit: lobby };
  if (link === "signed_out")
    return {
      title: "You are no longer playing",
      text: state.goodbye || "You were signed out.",
      exit: ["Reload", location.pathname],
    };
  if (link === "reconnecting")
    return {
      title: "Reconnecting…",
      text: "Your chips are safe. Taps are sent when the table is back.",
    };
  if (table?.status === "closed")
    return {
      title: "This table has closed",
      text: "Every bet is settled.",
      exit: table.kind === "class" ? undefined : lobby,
    };
  if (table?.status === "paused")
    return {
      title: "Paused",
      text: "No bets or throws until the table resumes.",
      resumable: host && table.kind !== "class" && !whyNot(state, "pause"),
    };
  if (table?.resting)
    return {
      title: "Resting",
      text: "Nobody has played for a while, so the dice wait. Every bet is as it was.",
      wakes: true,
    };
  return nightPlaque(state);
}

/**
 * @param {State} state
 * @param {boolean} compact A phone has one line for them all
 */
function flags({ table, layout, history }, compact) {
  const scripted = Boolean(table?.scripted) || history.at(-1)?.source === "scripted";
  const left = table?.scripted === 1 ? "1 throw" : `${table?.scripted} throws`;
  return [
    scripted && (table?.scripted ? `Set dice: ${left} left` : "Set dice: not random"),
    table?.status === "closing" && (compact ? "Closing" : "Closing: bets on the table play out"),
    layout.pending.length > 0 &&
      (compact ? "New rules next hand" : `Next hand: ${layout.pending.join("; ")}`),
  ].filter(Boolean);
}

/** @param {import("../types.js").Context} context */
export function statusView(context) {
  const { root, state, mode, ui, actions } = context;
  const plaque = find(root, ".plaque");
  const flagged = find(root, ".flags");
  return () => {
    const shown = obstacle(state);
    plaque.toggleAttribute("data-wakes", shown?.wakes ?? false);
    redraw(plaque, [shown, state.link, state.whyNot, state.table?.night?.results], () =>
      shown
        ? [
            el("strong", {}, shown.title),
            el("span", {}, shown.text),
            // Any press on the page wakes the table: see createConnection.
            shown.wakes && el("button", { type: "button", class: "button primary" }, "Tap to wake"),
            ...(mode === "play" ? nightButtons(context) : []),
            mode === "play" &&
              shown.exit &&
              el("a", { class: "button primary", href: shown.exit[1] }, shown.exit[0]),
            mode === "play" &&
              shown.resumable &&
              button("Resume", () => actions.command("pause", { on: false }), {
                class: "button primary",
              }),
          ]
        : [],
    );
    const lines = [...nightFlags(state).filter(Boolean), ...flags(state, ui.compact)];
    redraw(flagged, lines, () => lines.map((line) => el("span", { class: "flag" }, line)));
  };
}
