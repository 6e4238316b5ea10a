/** A screen's line to its class: frames come down, and taps and forms go up as orders. */

import { Connection } from "../shared/connection.js";
import { dial } from "../shared/dial.js";
import { find } from "../shared/dom.js";
import { readDice } from "../table/dice-text.js";

/** @import { Envelope } from "../shared/connection.js" */
/** @import { Order as SentOrder, ProjectorFrame, StudentFrame, TeacherFrame } from "./frame-types.js" */
/** @typedef {{student: StudentFrame, teacher: TeacherFrame, projector: ProjectorFrame}} Frames */
/** @typedef {Omit<SentOrder, "id" | "place">} Order */
/** @typedef {(order: Order) => Promise<boolean>} Send Resolves with whether it was carried out */

const TOAST_MS = 6000;

/**
 * Buttons with `data-order`, and forms with `data-form`, send it from anywhere in the page.
 * @template {keyof Frames} Screen
 * @param {Screen} screen
 * @param {(frame: Frames[Screen], send: Send) => void} draw
 * @returns {Send}
 */
export function joinClass(screen, draw) {
  const root = find(document, "[data-class]");
  const status = find(document, ".class-link");
  const homework = root.dataset.homework ? `${root.dataset.homework}/` : "";
  let place = "";
  /** @type {Connection<Frames[Screen] | Exclude<Envelope, {type: "snapshot"}>>} */
  const connection = new Connection({
    dial: () => dial(`c/${root.dataset.class}/${screen}/${homework}`),
    onFrame(frame) {
      if (frame.type !== "snapshot") return;
      place = frame.place;
      root.dataset.place = place;
      draw(frame, send);
    },
    onLink(link) {
      root.dataset.link = link;
      status.hidden = link === "open";
      status.textContent =
        link === "reconnecting"
          ? "Reconnecting… Nothing is lost."
          : "This class is no longer open on this device. Reload the page.";
    },
  });

  /** @type {Send} */
  async function send(order) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const answer = await connection.send({ ...order, id, place });
    // A tap that crossed the class's move to another step needs no apology.
    if (answer.type === "refused" && answer.code !== "moved_on") warn(answer.message);
    return answer.type === "ack";
  }

  root.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button[data-order]");
    if (!(button instanceof HTMLElement)) return;
    const { order = "", confirm: question } = button.dataset;
    if (!question || confirm(question)) send(JSON.parse(order));
  });
  root.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.form) return;
    event.preventDefault();
    const order = orderFrom(form);
    const question = form.dataset.confirm;
    if (!order || (question && !confirm(question))) return;
    send(order).then((done) => done && acknowledge(form));
  });
  root.addEventListener("change", ({ target }) => {
    const form = target instanceof Element && target.closest("form[data-eager]");
    if (form instanceof HTMLFormElement) form.requestSubmit();
  });
  window.addEventListener("online", () => connection.connect());
  document.addEventListener("visibilitychange", () => connection.connect());
  connection.connect();
  return send;
}

/**
 * A field named "value" is the order's number, and one named "script" is its dice.
 * @param {HTMLFormElement} form
 * @returns {Order | null}
 */
function orderFrom(form) {
  const entries = [...new FormData(form)]
    .filter(([name]) => !("changes" in form.dataset) || isChanged(form.elements.namedItem(name)))
    .map(([name, value]) => [name, asSent(form.elements.namedItem(name), String(value))]);
  const { value, script, ...fields } = Object.fromEntries(entries);
  const order = { type: form.dataset.form ?? "", value: value ? Number(value) : null, fields };
  if (script === undefined) return order;
  const read = readDice(script);
  if ("dice" in read) return { ...order, dice: read.dice };
  warn(read.problem);
  return null;
}

/**
 * A time goes as seconds since 1970, since the server may be in another time zone.
 * @param {unknown} control
 * @param {string} value
 */
function asSent(control, value) {
  const isTime = control instanceof HTMLInputElement && control.type === "datetime-local";
  return isTime && value ? String(new Date(value).getTime() / 1000) : value;
}

/** @param {unknown} control */
function isChanged(control) {
  if (control instanceof HTMLSelectElement) return !control.selectedOptions[0].defaultSelected;
  return control instanceof HTMLInputElement && control.value !== control.defaultValue;
}

/** @param {HTMLFormElement} form */
function acknowledge(form) {
  // A field that has been typed in ignores the server's values until it is reset.
  if ("changes" in form.dataset) form.reset();
  find(document, ".class-toast").hidden = true;
  const flash = { boxShadow: "0 0 0 4px var(--win)", offset: 0 };
  form.querySelector("button")?.animate([flash], 1200);
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

/** @param {string} message */
function warn(message) {
  const toast = find(document, ".class-toast");
  toast.textContent = message;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    toast.hidden = true;
  }, TOAST_MS);
}
