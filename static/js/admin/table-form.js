/** The table form: presets fill its fields, and the server says what it would give as it stands. */

import { el, fill, find, readJson, setAttributes } from "../shared/dom.js";

/** @typedef {Record<string, string | number | boolean | string[]>} Values */

const PAUSE_MS = 350;
const form = /** @type {HTMLFormElement} */ (find(document, "#table_form"));
const preset = /** @type {HTMLSelectElement} */ (find(form, "[name=preset]"));
const edges = find(document, "#edges");
const verdict = find(form, "#verdict");
/** @type {Record<string, Values>} */
const presets = readJson("presets");
let timer = 0;
let asked = 0;

/**
 * Each control that a preset covers, with the property and the value that the preset gives it.
 * @param {Values} values
 * @returns {[HTMLInputElement, "checked" | "value", boolean | string][]}
 */
function wanted(values) {
  return Object.entries(values).flatMap(([name, value]) =>
    [...form.querySelectorAll(`[name=${name}]`)].map((element) => {
      const control = /** @type {HTMLInputElement} */ (element);
      if (Array.isArray(value)) return [control, "checked", value.includes(control.value)];
      if (typeof value === "boolean") return [control, "checked", value];
      return [control, "value", String(value)];
    }),
  );
}

/** @param {Values} values */
function matches(values) {
  return wanted(values).every(([control, key, value]) => control[key] === value);
}

/** @param {Record<string, string>} errors */
function showErrors(errors) {
  for (const field of form.querySelectorAll("[data-field]:not([data-field=name])")) {
    const error = errors[field.getAttribute("data-field") ?? ""] ?? "";
    const [line, help] = [find(field, ".error"), find(field, ".help")];
    line.textContent = error;
    for (const control of field.querySelectorAll("input, select"))
      setAttributes(control, {
        "aria-invalid": error ? true : null,
        "aria-describedby": `${line.id} ${help.id}`,
      });
  }
}

/** A line beside the save button, since on a phone the edges are far below. */
function sumUp() {
  const fault = form.querySelector(".field:not([data-field=name]) .error:not(:empty)");
  const favoured = Number(edges.querySelector("[data-favoured]")?.getAttribute("data-favoured"));
  const bets = favoured === 1 ? "1 bet favours" : `${favoured} bets favour`;
  const [target, text, tone] = fault
    ? [fault.id, fault.textContent, "loss"]
    : favoured
      ? ["edges", `${bets} the player`, "loss"]
      : ["edges", "No bet favours the player", "muted"];
  if (verdict.textContent !== text)
    fill(verdict, el("a", { href: `#${target}`, class: tone }, text));
}

async function preview() {
  const mine = ++asked;
  const answer = await fetch(form.dataset.edges ?? "", { method: "POST", body: new FormData(form) })
    .then((response) => response.json())
    .catch(() => null);
  if (mine !== asked) return;
  if (!answer) return fill(verdict, "The edges are out of date: the server didn't answer.");
  edges.innerHTML = answer.html;
  showErrors(answer.errors);
  sumUp();
}

form.addEventListener("input", ({ target }) => {
  if (target === preset) {
    for (const [control, key, value] of wanted(presets[preset.value] ?? {}))
      Object.assign(control, { [key]: value });
  }
  preset.value = Object.keys(presets).find((name) => matches(presets[name])) ?? "";
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE_MS);
});

sumUp();
