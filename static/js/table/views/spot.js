/** One spot's button: its chips, its state and its spoken name. */

import { el, find, setAttributes } from "../../shared/dom.js";
import { isPending, othersOn, stakeOn, sum, whyClosed } from "../selectors.js";
import { chipStack, playerChip, shortAmount } from "./chips.js";
import { redraw } from "./parts.js";

/** @import { Context, State } from "../types.js" */

/**
 * The spots that a button shows: its own, then in a lane the odds that ride on it.
 * @param {State} state
 * @param {HTMLElement} button
 */
export function spotsOf(state, button) {
  const name = button.dataset.spot ?? "";
  const odds = "lane" in button.dataset && state.spots[name]?.odds;
  return odds && state.spots[odds] ? [name, odds] : [name];
}

/**
 * The spot that a tap puts chips on: a lane's odds once its flat bet is there.
 * @param {State} state
 * @param {HTMLElement} button
 */
export function tapTarget(state, button) {
  const [flat = "", odds] = spotsOf(state, button);
  return odds && stakeOn(state, flat) > 0 ? odds : flat;
}

/**
 * The bet that comes down first from a button: odds before their flat bet.
 * @param {State} state
 * @param {HTMLElement} button
 */
export const topBet = (state, button) =>
  spotsOf(state, button)
    .filter((spot) => stakeOn(state, spot) > 0)
    .at(-1);

/**
 * The button that shows a spot.
 * @param {Context} context
 * @param {string} spot
 * @returns {HTMLElement | null}
 */
export function buttonFor({ root, state }, spot) {
  const own = (/** @type {string} */ name) => root.querySelector(`.spot[data-spot="${name}"]`);
  return /** @type {HTMLElement | null} */ (own(spot) ?? own(state.spots[spot]?.flat ?? ""));
}

/**
 * The spot's button under an event. The arms of the line bets count as their buttons.
 * @param {Context} context
 * @param {EventTarget | null} target
 */
export function buttonAt(context, target) {
  const found = target instanceof Element && target.closest(".spot, .arm");
  if (!(found instanceof HTMLElement)) return null;
  return found.dataset.arm ? buttonFor(context, found.dataset.arm) : found;
}

/**
 * @param {Context} context
 * @param {string} spot
 */
function myBet({ state, mode }, spot) {
  const { me } = state;
  return {
    spot,
    cents:
      mode === "watch"
        ? sum(othersOn(state, spot).map(({ cents }) => cents)) + stakeOn(state, spot)
        : stakeOn(state, spot),
    pending: isPending(state, spot),
    tag: me?.off.includes(spot) ? "off" : me?.calls[spot] ? "on" : "",
    uneven: Boolean(me?.uneven[spot]),
  };
}

/**
 * @param {Context} context
 * @param {HTMLElement} button
 */
export function drawSpot(context, button) {
  const { state, mode, money } = context;
  const names = spotsOf(state, button);
  const spot = state.spots[names[0] ?? ""];
  if (!spot) return;
  const mine = names.map((name) => myBet(context, name)).filter(({ cents }) => cents > 0);
  const theirs = mode === "watch" ? [] : names.map((name) => othersOn(state, name));
  const closed = whyClosed(state, tapTarget(state, button));
  const seat = mode === "watch" ? undefined : state.me?.seat;

  redraw(find(button, ".mine"), [mine, seat], () =>
    mine.map(({ spot: name, cents, pending, tag, uneven }) =>
      el(
        "span",
        {
          class: "bet",
          "data-bet": name,
          "data-cents": cents,
          "data-pending": pending,
          "data-tag": tag || null,
          "data-uneven": uneven,
        },
        chipStack(cents, seat),
      ),
    ),
  );
  const [flats = [], odds = []] = theirs;
  redraw(find(button, ".theirs"), theirs, () =>
    flats.map((other) => {
      const chip = playerChip(other);
      setAttributes(chip, { "data-backed": odds.some((backing) => backing.seat === other.seat) });
      return el(
        "span",
        {},
        other.seat === 0
          ? el("span", { class: "crowd", "data-label": shortAmount(other.cents) })
          : chip,
      );
    }),
  );

  const spoken = [
    spot.name,
    spot.ratio && `pays ${spot.ratio.replace(":", " to ")}`,
    ...mine.map(({ spot: name, cents, tag }) =>
      `${name === spot.spot ? (mode === "watch" ? "bets" : "your bet") : "odds"} ${money(cents)} ${tag}`.trim(),
    ),
    tapTarget(state, button) !== spot.spot && "adds odds",
    closed && "closed now",
  ];
  redraw(find(button, ".spoken"), spoken, () => spoken.filter(Boolean).join(", "));
  setAttributes(button, {
    "data-closed": Boolean(closed),
    "data-mine": mine.length > 0,
    "data-theirs": flats.length > 0,
  });
}
