/** The blocks that send orders. link.js listens for them. */

import { el } from "../shared/dom.js";

/** @import { Painters } from "./blocks.js" */
/** @import { Button, Buttons, Field, Form, OfferedOrder, Slider } from "./frame-types.js" */

const LONGEST_FIELD = 1000;
const LONGEST_SCRIPT = 1000;

/** @param {Omit<Button, "order"> & Partial<Button>} button */
export function drawButton({ label, order, primary, pressed, closed, detail, confirm, style }) {
  return el(
    "button",
    {
      type: "button",
      class: ["button", primary && "primary", detail && "choice", style].filter(Boolean).join(" "),
      "data-order": JSON.stringify(order),
      "data-key": keyOf(order, style),
      "data-confirm": confirm,
      "aria-pressed": pressed,
      disabled: Boolean(closed),
      title: closed,
    },
    detail ? [el("b", {}, label), " ", el("span", {}, detail)] : label,
  );
}

/**
 * A button that comes to mean something else is replaced, so that it doesn't inherit the focus.
 * @param {OfferedOrder | undefined} order
 * @param {string | undefined} style
 */
function keyOf(order, style) {
  if (style === "onward" || style === "back") return style;
  return `${order?.type} ${typeof order?.value === "string" ? order.value : ""}`;
}

/** @param {(Button | null)[]} buttons Those that aren't open are null */
export function drawButtons(...buttons) {
  return buttons.flatMap((each) => (each ? [drawButton(each)] : []));
}

/**
 * @param {string} label
 * @param {string} type
 * @param {OfferedOrder["value"]} [value]
 * @param {Partial<Button>} [look]
 */
export function orderButton(label, type, value = null, look = {}) {
  return drawButton({ label, order: { type, value }, ...look });
}

/** @param {Field} field */
function drawField({ name, label, value, control, options = [] }) {
  if (control === "radio") {
    const choices = options.map(([each, title, detail]) =>
      el(
        "label",
        { class: "check" },
        el("input", { type: "radio", name, value: each, checked: each === value, required: true }),
        el("span", {}, el("b", {}, title), " ", el("small", {}, detail)),
      ),
    );
    return el("fieldset", {}, el("legend", {}, label), choices);
  }
  const maxlength = name === "script" ? LONGEST_SCRIPT : LONGEST_FIELD;
  const type = control === "time" ? "datetime-local" : "text";
  const input =
    control === "select"
      ? el(
          "select",
          { name },
          options.map(([each, title]) =>
            el("option", { value: each, selected: each === value }, title),
          ),
        )
      : el("input", { name, value, type, maxlength, autocomplete: "off" });
  return el("label", { class: "field" }, el("span", {}, label), input);
}

/** @param {Event} event */
function showPercent({ target }) {
  if (!(target instanceof HTMLInputElement)) return;
  target.setCustomValidity("");
  const shown = target.form?.querySelector("output");
  if (shown) shown.value = `${target.value}%`;
}

/**
 * It starts at one end, since starting in the middle would suggest an answer.
 * @param {Slider} slider
 */
function drawSlider({ order: { type }, label, value, submit, closed }) {
  const input = el("input", {
    id: type,
    name: "value",
    type: "range",
    value: value ?? 0,
    oninput: showPercent,
  });
  if (value === null) input.setCustomValidity("Slide to your answer first.");
  return el(
    "form",
    { "data-form": type },
    el("label", { for: type }, label),
    el("output", { for: type, "data-own": true }, value === null ? "?" : `${value}%`),
    input,
    el("button", { class: "button primary", disabled: Boolean(closed) }, submit),
  );
}

/** @type {Painters<Buttons | Form | Slider>} */
export const CONTROLS = {
  buttons: ({ buttons, stacked }) =>
    el("div", { "data-stacked": stacked }, buttons.map(drawButton)),

  form: ({ order: { type }, submit, fields, note, eager, changes, confirm, closed }) =>
    el(
      "form",
      {
        "data-form": type,
        "data-key": type,
        "data-eager": eager,
        "data-changes": changes,
        "data-confirm": confirm,
      },
      fields.map(drawField),
      el("button", { class: "button", disabled: Boolean(closed) }, submit),
      (closed || note) && el("p", { class: "help" }, closed || note),
    ),

  slider: drawSlider,
};
