/** Panels that only explain: the house rules, the keys, and the way into the guided round. */

import { el } from "../../shared/dom.js";
import { csrfToken } from "../../shared/http.js";
import { redraw } from "../views/parts.js";

/** @import { Context, Panel } from "../types.js" */

const KEYS = [
  ["Arrows", "Move between spots"],
  ["Enter", "Bet the chosen chip"],
  ["Delete", "Take the bet down"],
  ["I", "The spot’s details: press, halve, on and off"],
  ["T", "Throw, or say ready"],
  ["1 to 9", "Choose a chip"],
  ["P D C F N", "Go to pass, don’t pass, come, field, the numbers"],
  ["O", "Maximum odds"],
  ["U R X", "Undo, repeat, clear"],
  ["S", "Have a screen reader say the point, the shooter and your bets"],
  ["?", "This list"],
];

/** Opens a practice table for the guided round, which leads back here. */
export function startGuidedRound() {
  const fields = { csrfmiddlewaretoken: csrfToken(), guide: "1", next: location.pathname };
  const inputs = Object.entries(fields).map(([name, value]) =>
    el("input", { type: "hidden", name, value }),
  );
  document.body.appendChild(el("form", { method: "post", action: "/practice/" }, inputs)).submit();
}

/** @param {string} code */
export const settingsLink = (code) =>
  el("a", { class: "button", href: `/t/${code}/settings/` }, "Table settings");

/** @returns {Panel} */
export const keysPanel = () => ({
  title: "Keyboard",
  body: [
    el(
      "dl",
      { class: "facts" },
      KEYS.flatMap(([keys, does]) => [el("dt", {}, el("kbd", {}, keys)), el("dd", {}, does)]),
    ),
  ],
});

/**
 * @param {Context} context
 * @returns {Panel}
 */
export function rulesPanel({ state }) {
  const body = el("div", { class: "stack" });
  const list = (/** @type {string[]} */ lines) =>
    el(
      "ul",
      { class: "ledger-lines" },
      lines.map((line) => el("li", {}, line)),
    );
  const build = () => {
    const { placard, pending, code, kind, betting_seconds, shooter_seconds } = state.layout;
    const pace = [
      `Betting stays open for ${betting_seconds} seconds after a throw, or until everyone is ready`,
      ...(shooter_seconds > 0 ? [`The shooter then has ${shooter_seconds} seconds`] : []),
    ];
    return [
      list(kind === "practice" ? placard : [...placard, ...pace]),
      pending.length > 0 && el("h3", {}, "When this hand ends"),
      pending.length > 0 && list(pending),
      el("a", { class: "button", href: `/t/${code}/odds/` }, "Every bet’s odds at this table"),
    ];
  };
  return {
    title: "Limits and house rules",
    body: [body],
    draw: () => redraw(body, state.layout.revision, build),
  };
}
