/** Tiny builders of what the server sends. */

import { Store } from "../../static/js/table/store.js";

export const me = (keys = {}) => ({
  seat: 1,
  bankroll: 100_000,
  version: 1,
  bets: {},
  odds: {},
  ...keys,
});

export const table = (keys = {}) => ({
  kind: "house",
  players: [],
  crowd: {},
  closed: [],
  commitment: "first",
  ...keys,
});

export const snapshot = (keys = {}) => ({
  type: "snapshot",
  seq: 10,
  roll: 1,
  point: 0,
  shooter: 1,
  me: me(),
  table: table(),
  host: false,
  history: [],
  counts: {},
  chat: [],
  ...keys,
});

export const thrown = (keys = {}) => ({
  type: "throw",
  seq: 11,
  roll: 1,
  dice: [3, 3],
  point: 6,
  shooter: 1,
  me: me({ bankroll: 99_000, version: 2 }),
  ...keys,
});

const SPOTS = [
  { spot: "pass", name: "Pass line", minimum: 500 },
  { spot: "place_6", name: "Place 6", minimum: 600 },
  { spot: "pass_odds", name: "Pass odds", minimum: 100, flat: "pass", units: { 5: [200, 200] } },
];

/** A store that has had its snapshot, and the names of the events since. */
export function seated(keys) {
  const store = new Store({ spots: SPOTS });
  store.receive(snapshot(keys));
  const events = [];
  for (const name of ["stale", "tumble", "landed", "refused", "chat"])
    store.on(name, () => events.push(name));
  return { store, state: store.state, events };
}
