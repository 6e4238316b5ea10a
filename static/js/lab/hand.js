/** The builder's short hand: the strategy as it stands, played on dice that its author sets. */

import { el } from "../shared/dom.js";
import { readDice } from "../table/dice-text.js";
import { labelled } from "./controls.js";
import { changed } from "./links.js";
import { mountReplay } from "./replay.js";
import { ask, Refused } from "./stream.js";

export const FIRST_HAND = "4-2, 5-3, 5-4, 4-4, 5-1, 6-3, 4-3";
/** A way to throw each total from 2 to 12, which is not a pair where there is another. */
const WAYS = ["1-1", "2-1", "3-1", "3-2", "4-2", "4-3", "5-3", "5-4", "6-4", "6-5", "6-6"];
const LONGEST_TEXT = 1000;

/**
 * @param {string} url
 * @param {URLSearchParams} run Its bankroll, unit and house rules are played under
 * @param {string} dice
 * @param {(dice: string) => void} diceChanged
 */
export function shortHand(url, run, dice, diceChanged) {
  const input = el("input", { value: dice, maxlength: LONGEST_TEXT, autocomplete: "off" });
  const problem = el("p", { class: "error", role: "alert" });
  const conditions = el("p", { class: "help" });
  const replay = el("div");
  let asking = new AbortController();
  let stop = () => {};
  let source = "";
  let at = 1;

  async function play() {
    asking.abort();
    const mine = new AbortController();
    asking = mine;
    const read = input.value.trim() ? readDice(input.value) : { dice: [] };
    problem.textContent = "problem" in read ? read.problem : "";
    replay.toggleAttribute("data-stale", true);
    if (!source || !("dice" in read)) return;
    const hand = [read.dice.flat().join("")];
    const sent = changed(run, { own: [source], hand, strategy: [], sweep: [], length: [] });
    try {
      /** @type {import("./trace-types.js").Trace} */
      const trace = await ask(url, sent, mine.signal);
      stop();
      stop = mountReplay(replay, trace, at, (moved) => {
        at = moved;
      });
      conditions.textContent = [trace.conditions, ...trace.warnings].join(" ");
      replay.removeAttribute("data-stale");
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (!mine.signal.aborted) problem.textContent = error.message;
    }
  }

  /** Shows the newest throw. */
  function setDice(text = input.value) {
    if (text !== input.value) input.value = text;
    const read = readDice(text);
    at = "dice" in read ? read.dice.length - 1 : 0;
    diceChanged(text);
    play();
  }

  /** @type {(label: string | number, onclick: () => void, name?: string) => HTMLElement} */
  const button = (label, onclick, name) =>
    el("button", { class: "button", type: "button", onclick, "aria-label": name }, label);
  const totals = WAYS.map((way, index) => {
    const add = () => setDice([input.value.replace(/[\s,]+$/, ""), way].filter(Boolean).join(", "));
    return button(index + 2, add, `Throw ${index + 2}`);
  });
  input.addEventListener("input", () => setDice());
  return {
    element: el(
      "section",
      { class: "stack builder-hand", "aria-label": "A short hand" },
      labelled("Watch it on these dice", input),
      el(
        "div",
        { class: "builder-totals" },
        totals,
        button("Clear", () => setDice(""), "Clear the dice"),
      ),
      problem,
      replay,
      conditions,
    ),

    /** @param {string} text Empty while the strategy is unchecked or wrong */
    follow(text) {
      source = text;
      play();
    },
  };
}
