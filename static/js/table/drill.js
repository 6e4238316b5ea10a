/** Keeps `ui.drill` up to date at a practice table. The server says what to bet; see web/drill.py. */

import { post } from "../shared/http.js";

/** @import { Coaching } from "./drill-types.js" */
/** @import { Context } from "./types.js" */
/** @typedef {Coaching & {about?: string}} Coached With the state of the table that it was asked in */

const RETRY_MS = 2000;

/** @param {Context} context */
const addressOf = ({ state }) => `/t/${encodeURIComponent(state.layout.code)}/drill/`;

/** @param {Context} context */
const situation = ({ state: { roll, me, table } }) =>
  JSON.stringify([roll, me?.version, me?.bets, me?.calls, table?.revision]);

/**
 * Whether what is known of the drill is about the table as it is shown.
 * @param {Context} context
 */
export const isCurrent = (context) =>
  context.ui.drill?.about === situation(context) &&
  !context.state.rolling &&
  context.state.pending.length === 0;

/**
 * Starts a drill, or with no fields stops it. Resolves with why not, or "".
 * @param {Context} context
 * @param {Record<string, string>} [fields]
 */
export async function changeDrill(context, fields) {
  const about = situation(context);
  /** @type {Coaching} */
  const answer = await post(addressOf(context), fields)
    .then((response) => response.json())
    .catch(() => ({ why_not: "The server could not be reached. Try again." }));
  if (!answer.why_not) context.ui.drill = { ...answer, about };
  context.draw();
  return answer.why_not ?? "";
}

/** @param {Context} context */
export function followDrill(context) {
  const { state, store, ui, signal, messages } = context;
  if (state.layout.kind !== "practice") return;
  let asked = "";

  async function refresh() {
    const about = situation(context);
    if (about === asked || state.rolling || !state.host || signal.aborted) return;
    asked = about;
    const before = ui.drill;
    try {
      const response = await fetch(addressOf(context), { signal });
      /** @type {Coaching} */
      const answer = await response.json();
      if (asked !== about) return;
      const latest = answer.drill?.departures[0];
      if (latest && before?.drill && latest.throw > before.drill.throws)
        messages.tell(
          `Off the strategy: ${latest.words[0]}${latest.words.length > 1 ? " And more." : ""}`,
        );
      ui.drill = { ...answer, about };
      context.draw();
    } catch {
      asked = "";
      setTimeout(refresh, RETRY_MS);
    }
  }

  store.on("snapshot", () => {
    asked = "";
    refresh();
  });
  // With no drill, only the choice of strategies can change, and it follows the house rules.
  let revision = state.layout.revision;
  store.on("change", () => {
    if (ui.drill?.drill || revision !== state.layout.revision || ui.drill?.why_not) refresh();
    revision = state.layout.revision;
  });
}
