/** What a spot wins, pays and costs, under a resting mouse. */

import { el, fill, find } from "../../shared/dom.js";
import { edgeOf } from "../panels/spot-card.js";
import { othersOn, whyClosed } from "../selectors.js";
import { userText } from "./parts.js";
import { buttonAt, tapTarget } from "./spot.js";

const REST_MS = 500;

/** @param {import("../types.js").Context} context */
export function showTooltips(context) {
  const { root, state, store, money, signal } = context;
  const air = find(root, ".air");
  const tip = air.appendChild(el("div", { class: "spot-tip", hidden: true }));
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  const hide = () => {
    clearTimeout(timer);
    tip.hidden = true;
  };

  /**
   * @param {HTMLElement} button
   * @param {number} pointerX
   */
  function show(button, pointerX) {
    const spot = state.spots[tapTarget(state, button)];
    if (!spot) return;
    fill(
      tip,
      el("strong", {}, spot.name, el("span", { class: "muted" }, `House edge ${edgeOf(spot)}`)),
      el("span", {}, el("b", {}, "Wins "), spot.wins),
      el("span", {}, el("b", {}, "Pays "), spot.pays),
      el("span", { class: "loss" }, whyClosed(state, spot.spot)),
      othersOn(state, spot.spot).map(({ name, cents }) =>
        el("span", { class: "muted" }, userText(name), ` ${money(cents)}`),
      ),
    );
    tip.hidden = false;
    const [room, box] = [air.getBoundingClientRect(), button.getBoundingClientRect()];
    const above = box.top - room.top - tip.offsetHeight - 8;
    tip.style.left = `${Math.max(8, Math.min(pointerX - room.left - tip.offsetWidth / 2, room.width - tip.offsetWidth - 8))}px`;
    tip.style.top = `${above > 0 ? above : box.bottom - room.top + 8}px`;
  }

  /** @param {PointerEvent} event */
  function rest(event) {
    const button = buttonAt(context, event.target);
    hide();
    if (button && event.pointerType === "mouse" && !event.buttons)
      timer = setTimeout(show, REST_MS, button, event.clientX);
  }

  root.addEventListener("pointermove", rest, { signal });
  for (const name of ["pointerdown", "pointerleave", "keydown"])
    root.addEventListener(name, hide, { signal });
  store.on("tumble", hide);
}
