/** One moment of a session on the table's own cloth. It needs css/table/table.css. */

import { die } from "../shared/die.js";
import { el, fill, find, setAttributes } from "../shared/dom.js";
import { signedMoney } from "../shared/money.js";
import { chipStack } from "../table/views/chips.js";
import { buildCloth } from "../table/views/cloth.js";

/** @import { Moment, Trace } from "./trace-types.js" */

const FULL_FROM_PX = 640;

/** @param {Trace["layout"]} layout */
export function replayFelt(layout) {
  const spots = Object.fromEntries(layout.spots.map((spot) => [spot.spot, spot]));
  const [stage, main, centre] = ["replay-stage", "main-bets", "centre-bets"].map((name) =>
    el("div", { class: name }),
  );
  const felt = el("div", { class: "felt", "data-dont": "dont_pass" in spots }, stage, main, centre);
  // The notes beside it say all that it shows.
  const element = el(
    "div",
    { class: "craps replay-felt", "aria-hidden": true },
    el("div", { class: "craps-frame" }, felt),
  );
  /** @type {Moment | undefined} */
  let shown;

  function build() {
    const compact = element.offsetWidth < FULL_FROM_PX;
    element.style.setProperty("--across", `${element.offsetWidth / 100}px`);
    if (element.dataset.felt === (compact ? "compact" : "full")) return;
    element.dataset.felt = compact ? "compact" : "full";
    const cloth = buildCloth(/** @type {any} */ ({ layout, spots }), compact);
    fill(main, cloth.main);
    fill(centre, cloth.centre);
    setAttributes(felt, {
      "data-centre": centre.children.length > 0,
      "data-dont-lane": layout.spots.some(({ kind }) => kind === "dont_come"),
    });
    if (shown) show(shown);
  }

  /**
   * A come bet on its number shares a place with its odds.
   * @param {Element} place
   * @param {Moment} moment
   */
  function drawSpot(place, { bets, off, moves, results }) {
    const name = place.getAttribute("data-spot") ?? "";
    const names = [name, (place.hasAttribute("data-lane") && spots[name].odds) || ""];
    const staked = names.filter((each) => bets[each]);
    const own = results.filter(({ spot }) => names.includes(spot));
    const net = own.reduce((total, result) => total + result.net_cents, 0);
    const mine = find(place, ".mine");
    fill(
      mine,
      staked.map((each) =>
        el(
          "span",
          { class: "bet", "data-bet": each, "data-tag": off.includes(each) && "off" },
          chipStack(bets[each]),
        ),
      ),
      net !== 0 &&
        el(
          "span",
          { class: "replay-net", "data-tone": net > 0 ? "win" : "loss" },
          signedMoney(net),
        ),
    );
    const moved = moves.filter(({ spot }) => names.includes(spot));
    setAttributes(place, {
      "data-mine": staked.length > 0,
      "data-moved": moved.some((move) => move.from_cents !== move.to_cents),
      "data-misfit": moved.some((move) => move.misfit && !move.to_cents),
      "data-lost": net < 0,
    });
  }

  /** @param {Moment} moment */
  function show(moment) {
    shown = moment;
    for (const place of felt.querySelectorAll(".spot")) drawSpot(place, moment);
    const puck = el("span", { class: "puck", "data-side": moment.point ? "on" : "off" });
    felt.querySelector(".puck")?.remove();
    fill(
      stage,
      moment.dice && el("span", { class: "replay-dice" }, moment.dice.map(die)),
      el("span", { class: "replay-call" }, moment.call),
      !moment.point && el("span", { class: "puck-home" }, puck),
    );
    for (const box of main.querySelectorAll(".number-box")) {
      const isPoint = box.getAttribute("data-number") === String(moment.point);
      box.toggleAttribute("data-point", isPoint);
      const beside = element.dataset.felt === "compact" && '[data-kind="place"], .bare-number';
      if (isPoint) ((beside && box.querySelector(beside)) || box).append(puck);
    }
  }

  // Building changes its height, which an observer may not do to what it is being told of.
  new ResizeObserver(() => requestAnimationFrame(build)).observe(element);
  return { element, show, build };
}
