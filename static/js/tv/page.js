/** The TV: the large felt, with the night around it. */

import { followRoster } from "../night/roster.js";
import { PODIUM_DELAY_MS, whatIsLeft } from "../night/words.js";
import { find, readJson, setAttributes } from "../shared/dom.js";
import { playSounds } from "../table/views/sound.js";
import { mountLargeFelt } from "./felt.js";
import { lobbyView, podiumView, sceneOf } from "./scenes.js";
import { standingsView } from "./standings.js";
import { tickerView } from "./ticker.js";

/** @import { Context } from "../table/types.js" */
/** @import { Screen } from "./felt.js" */

const TICK_MS = 500;
const tv = find(document, ".tv");

/**
 * A browser makes no sound until its page has been touched, so any press switches it on and off.
 * @param {Screen} screen
 */
function carrySound({ store, signal }) {
  let loud = false;
  const flip = () => {
    // A press that wakes the table leaves the sound as it was.
    if (!store.state.table?.resting) loud = tv.toggleAttribute("data-loud");
  };
  // In the capture phase, so that the same press may start the audio.
  window.addEventListener("click", flip, { signal, capture: true });
  window.addEventListener("keydown", ({ key }) => [" ", "Enter"].includes(key) && flip(), {
    signal,
    capture: true,
  });
  const preferences = { get: (/** @type {string} */ _name) => loud };
  playSounds(/** @type {Context} */ ({ store, signal, preferences }));
}

/** Where the browser allows it, which is over HTTPS and on the server's own computer. */
function stayAwake() {
  const ask = () => navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}

/** @param {Screen} screen */
function night(screen) {
  const { state, signal } = screen;
  const latestRoster = followRoster(state, screen.draw);
  const [standings, ticker] = [standingsView(tv), tickerView(tv, screen)];
  const [lobby, podium] = [lobbyView(tv, state), podiumView(tv, state)];
  const [name, left, join] = [find(tv, ".tv-name"), find(tv, ".tv-left"), find(tv, ".tv-join")];
  const invitation = join.textContent;
  const framesPlayers = screen.owners;
  screen.owners = () => latestRoster()?.players ?? framesPlayers();
  carrySound(screen);
  const ticking = setInterval(screen.draw, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  let playedAt = Number.NEGATIVE_INFINITY;

  return () => {
    const { table } = state;
    const roster = latestRoster();
    if (!table) return;
    let scene = sceneOf(state);
    if (scene === "play") playedAt = performance.now();
    else if (scene === "podium" && performance.now() < playedAt + PODIUM_DELAY_MS) scene = "play";
    setAttributes(tv, {
      "data-scene": scene,
      "data-phase": table.night?.phase,
      "data-status": table.status,
      "data-roll": state.roll,
    });
    name.textContent = table.name;
    const throws = state.roll - (table.night?.first_roll ?? 1);
    left.textContent = whatIsLeft(state) || `${throws.toLocaleString("en-US")} thrown`;
    join.textContent = state.whyNot.sit ? "Watch only" : invitation;
    standings(roster?.players ?? [], state.shooter);
    ticker(roster);
    lobby(roster?.players ?? []);
    podium(scene === "podium");
  };
}

const layout = readJson("table-layout");
mountLargeFelt(find(tv, ".tv-felt"), { code: layout.code, layout, around: night });
stayAwake();
