/** Keeps a store fed: the socket, the layout, and commands that a reload would otherwise lose. */

import { Connection } from "../shared/connection.js";
import { dial } from "../shared/dial.js";
import { recall, remember } from "./preferences.js";

/** @import { Layout } from "./protocol.js" */
/** @import { Context, State } from "./types.js" */

const LAYOUT_RETRY_MS = 2000;

/**
 * The table's layout, tried for until it comes. Null if there is no such table, or the page has moved on.
 * @param {string} code
 * @param {AbortSignal} signal
 * @returns {Promise<Layout | null>}
 */
export async function fetchLayout(code, signal) {
  while (!signal.aborted) {
    try {
      const response = await fetch(`/t/${encodeURIComponent(code)}/layout/`, {
        signal,
        cache: "no-cache",
      });
      if (response.ok) return await response.json();
      if (response.status === 404) return null;
    } catch {
      // The server is out of reach for now.
    }
    await new Promise((resolve) => setTimeout(resolve, LAYOUT_RETRY_MS));
  }
  return null;
}

/**
 * @param {import("./store.js").Store} store
 * @param {AbortSignal} signal
 * @param {"" | "watch/"} [as] With "watch/" the socket is nobody's, and keeps nobody present
 */
export function createConnection(store, signal, as = "") {
  /** @type {Connection<import("./protocol.js").Frame>} */
  const connection = new Connection({
    dial: () => dial(`t/${store.state.layout.code}/${as}`),
    onFrame: (frame) => store.receive(frame, performance.now()),
    onLink: (link) => store.setLink(link),
  });
  store.on("stale", () => connection.tell({ type: "sync" }));
  window.addEventListener("online", () => connection.connect(), { signal });
  document.addEventListener("visibilitychange", () => connection.connect(), { signal });
  const wake = () => store.state.table?.resting && connection.tell({ type: "wake" });
  for (const press of ["click", "keydown"]) window.addEventListener(press, wake, { signal });
  signal.addEventListener("abort", () => connection.close());
  return connection;
}

/** @param {Context} context */
export function followLayout({ store, state, signal }) {
  let wanted = state.layout.revision;
  store.on("change", async () => {
    if (!state.table || state.table.revision === wanted) return;
    const revision = state.table.revision;
    wanted = revision;
    const layout = await fetchLayout(state.layout.code, signal);
    if (layout && wanted === revision) store.setLayout(layout);
  });
}

/**
 * Carries unanswered moves over a reload. Their ids and roll numbers make sending them again safe.
 * @param {Context} context
 */
export function keepUnanswered({ store, state, actions }) {
  const key = `craps:unanswered:${state.layout.code}`;
  /** @type {State["pending"] | null} */
  const kept = recall("sessionStorage", key);
  for (const { command, stake } of Array.isArray(kept) ? kept : []) actions.submit(command, stake);
  let saved = "";
  store.on("change", () => {
    const moves = state.pending.filter(({ command }) => "roll" in command);
    if (JSON.stringify(moves) !== saved) remember("sessionStorage", key, moves);
    saved = JSON.stringify(moves);
  });
}
