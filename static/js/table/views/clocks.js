/** The betting clock, the shooter's clock and the house's. */

import { el, fill, find } from "../../shared/dom.js";

const TICK_MS = 200;
const URGENT_MS = 3000;

/** @param {import("../types.js").Context} context */
export function clocksView({ root, state, signal }) {
  const clocks = /** @type {const} */ ([
    ["betting_ms", "Bets"],
    ["shooter_ms", "Shooter"],
    ["house_ms", "Throw in"],
  ]).map(([key, label]) => {
    const seconds = el("b");
    return {
      key,
      seconds,
      longest: 0,
      face: el("span", { class: "clock", role: "timer", "data-clock": key }, label, " ", seconds),
    };
  });
  fill(
    find(root, ".clocks"),
    clocks.map(({ face }) => face),
  );

  function draw() {
    const running = state.table?.status !== "paused" && state.link === "open" && !state.rolling;
    for (const clock of clocks) {
      const left = (state.table?.[clock.key] ?? 0) - (performance.now() - state.tableAt);
      clock.face.hidden = !running || left <= 0;
      clock.longest = clock.face.hidden ? 0 : Math.max(clock.longest, left);
      if (clock.face.hidden) continue;
      clock.seconds.textContent = `${Math.ceil(left / 1000)}s`;
      clock.face.style.setProperty("--left", `${(100 * left) / clock.longest}%`);
      clock.face.toggleAttribute("data-urgent", left < URGENT_MS);
    }
  }

  const ticking = setInterval(draw, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return draw;
}
