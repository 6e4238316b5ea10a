/** Beside the large dice: the stickman's call, whom the table waits for, and how the dice are thrown. */

import { el, find } from "../shared/dom.js";
import { shooterName, sum } from "../table/selectors.js";
import { redraw } from "../table/views/parts.js";

/** @import { State } from "../table/types.js" */
/** @import { Screen } from "./felt.js" */

const TICK_MS = 250;
const NAMES_WAITED_FOR = 2;
const LONG_CALL = 30;
/** @type {Record<string, string>} */
const SOURCES = { scripted: "Set dice", real: "Real dice" };

/** @param {string[]} names */
export const listOf = (names) =>
  new Intl.ListFormat("en-GB").format(names.map((name) => `\u2068${name}\u2069`));

/** @param {State} state */
function callOf({ rolling, history, roll, table }) {
  const last = history.at(-1);
  if (rolling) return "Dice are out…";
  if (table?.resting) return "The table is resting";
  if (!last || roll === table?.night?.first_roll) return "Place your bets";
  return last.call ?? `${sum(last.dice)} was the last throw`;
}

/**
 * @param {State} state
 * @param {"betting_ms" | "shooter_ms" | "house_ms"} clock
 */
function countdown({ table, tableAt }, clock) {
  const left = (table?.[clock] ?? 0) - (performance.now() - tableAt);
  return left > 0 ? ` · ${Math.ceil(left / 1000)} s` : "";
}

/** @param {{ready: boolean, bot: boolean, status: string}} player */
const isBetting = ({ ready, bot, status }) => !ready && !bot && status === "present";

/** @param {Screen} screen */
function waitingFor({ state, owners }) {
  const count = state.table?.waiting_for ?? 0;
  const late = owners().filter((each) => isBetting(each) && each.seat !== state.shooter);
  const named = late.length === count && count <= NAMES_WAITED_FOR;
  const crowd = count === 1 ? "1 player" : `${count} players`;
  return `Waiting for ${named ? listOf(late.map(({ name }) => name)) : crowd}`;
}

/**
 * With real dice there is no clock, so the dealer goes by this.
 * @param {Screen} screen
 */
function readiness({ state, owners }) {
  const { shooter, table } = state;
  const busy = [shooter, table?.night?.host, table?.night?.dealer];
  const late = owners().filter((each) => isBetting(each) && !busy.includes(each.seat));
  if (late.length === 0) return "Waiting for the dealer";
  return late.length === 1
    ? `Waiting for ${listOf(late.map(({ name }) => name))}`
    : `${late.length} still betting`;
}

/**
 * Who is shooting, and what must happen before the next throw.
 * @param {Screen} screen
 */
function situation(screen) {
  const { state } = screen;
  const { table, link } = state;
  if (link === "gone" || link === "signed_out") return ["This table can no longer be watched"];
  if (link !== "open" || !table) return [table ? "Reconnecting…" : "Connecting…"];
  if (table.status === "paused") return ["Paused"];
  if (table.status === "closed") return ["This table has closed"];
  const name = shooterName(state);
  const aim = state.point ? `for the ${state.point}` : "coming out";
  const plain = state.point ? `The point is ${state.point}` : "Coming out";
  const shooting = name ? `${listOf([name])} is shooting, ${aim}` : plain;
  if (state.rolling) return [shooting];
  if (table.resting) return ["Tap any screen to wake it"];
  const byHand = table.night?.real_dice && table.house_ms === null;
  if (table.night?.phase === "ending")
    return [plain, byHand ? "Waiting for the dealer" : "No new bets"];
  if (table.night?.bets_closed) return [shooting, "No more bets!"];
  if (byHand) return [shooting, readiness(screen)];
  if (table.house_ms !== null) return [shooting, `Next throw${countdown(state, "house_ms")}`];
  if (table.waiting_for > 0) return [shooting, waitingFor(screen) + countdown(state, "betting_ms")];
  return [shooting, name ? `Waiting for the throw${countdown(state, "shooter_ms")}` : ""];
}

/** @param {Screen} screen */
export function callView(screen) {
  const { root, state, signal } = screen;
  const call = find(root, ".large-call");
  const lines = find(root, ".large-situation");
  const source = find(root, ".large-source");

  function draw() {
    const words = callOf(state);
    redraw(call, words, () => el("span", { "data-long": words.length > LONG_CALL }, words));
    const said = situation(screen).filter(Boolean);
    redraw(lines, said, () => said.map((line) => el("span", {}, line)));
    const coming = state.table?.scripted ? "scripted" : state.table?.night?.real_dice && "real";
    const from = coming || state.history.at(-1)?.source;
    source.textContent = SOURCES[from ?? ""] ?? "";
  }

  const ticking = setInterval(draw, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return draw;
}
