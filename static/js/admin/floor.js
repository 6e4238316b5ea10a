/** Keeps the floor's figures up to date. */

import { find } from "../shared/dom.js";

const EVERY_MS = 3000;
const floor = find(document, "#floor");
const follow = /** @type {HTMLInputElement} */ (find(document, "#follow"));
const stale = find(document, "#stale");
let shown = "";

/** Redraws in place, keeping each list's scroll and the keyboard's focus. @param {string} html */
function draw(html) {
  const stops = () => [...floor.querySelectorAll("a, .table-scroll")];
  /** @param {Element} stop */
  const identity = (stop) => stop.getAttribute("href") ?? stop.getAttribute("aria-label");
  const scrolled = new Map(stops().map((stop) => [identity(stop), stop.scrollLeft]));
  const focused = stops().find((stop) => stop === document.activeElement);
  floor.innerHTML = html;
  for (const stop of stops()) {
    stop.scrollLeft = scrolled.get(identity(stop)) ?? 0;
    if (focused && identity(stop) === identity(focused) && stop instanceof HTMLElement)
      stop.focus({ preventScroll: true });
  }
}

async function refresh() {
  const response = await fetch(floor.dataset.url ?? "").catch(() => null);
  if (response?.redirected) return location.reload(); // signed out
  const html = response?.ok ? await response.text().catch(() => null) : null;
  stale.hidden = html !== null;
  if (html !== null && html !== shown) draw(html);
  shown = html ?? shown;
}

async function keepUp() {
  if (follow.checked && !document.hidden) await refresh();
  setTimeout(keepUp, EVERY_MS);
}

setTimeout(keepUp, EVERY_MS);
