/** The teacher's form for real dice. The class sees nothing until the reading is confirmed. */

import { el, fill, find } from "../shared/dom.js";
import { csrfToken } from "../shared/http.js";
import { CHARTS } from "../shared/svg-charts.js";
import { room } from "../shared/svg-plot.js";

/**
 * What crapsgame/classroom/real_dice.py sends. A sheet with no rows has only a message.
 * @typedef {object} Preview
 * @property {string} message
 * @property {string} [tone]
 * @property {boolean} [is_list]
 * @property {string[]} [headings]
 * @property {string[]} [holds]
 * @property {string[][]} [rows]
 * @property {number} [more_rows]
 * @property {number} [more_columns]
 * @property {string[]} [left_out]
 * @property {import("../shared/chart-types.js").Bars} [chart]
 * @property {boolean} [used]
 */

const HOLDS = {
  "?": "Choose…",
  die: "One die",
  pair: "Both dice",
  total: "The total",
  count: "How often",
  skip: "Leave out",
};
const MOST_BYTES = 2 ** 20;

/** @param {HTMLFormElement} form */
export function mountRealDice(form) {
  const output = find(form, ".dice-preview");
  const text = /** @type {HTMLTextAreaElement} */ (find(form, "textarea"));
  const picker = /** @type {HTMLInputElement} */ (find(form, "[type=file]"));
  let latest = 0;

  /**
   * @param {Blob} sheet
   * @param {string} columns
   * @param {boolean} [confirm]
   */
  async function ask(sheet, columns, confirm = false) {
    const asked = ++latest;
    for (const button of output.querySelectorAll("button")) button.disabled = true;
    if (!output.firstChild) fill(output, el("p", { class: "help", role: "status" }, "Reading…"));
    const preview = await upload(form.action, sheet, columns, confirm);
    if (asked !== latest) return;
    if (preview.used) {
      form.reset();
      fill(output);
      return form.closest("details")?.removeAttribute("open");
    }
    const focused = output.querySelector("select:focus")?.getAttribute("aria-label");
    const use = el(
      "button",
      { type: "button", class: "button primary", onclick: () => ask(sheet, columns, true) },
      "That’s right: use these throws",
    );
    fill(
      output,
      el("p", { class: `notice ${preview.tone ?? "error"}`, role: "status" }, preview.message),
      preview.rows && sheetOf(preview, (answer) => ask(sheet, answer)),
      leftOut(preview.left_out ?? []),
      preview.chart && [histogram(preview.chart, form.clientWidth), use],
    );
    if (focused) find(output, `[aria-label="${focused}"]`).focus();
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    // A copy, so that what is confirmed is what was shown, even if the file is saved again.
    const given = (picker.files?.[0] ?? new Blob([text.value])).slice(0, MOST_BYTES + 1);
    const copy = await given.arrayBuffer().catch(() => null);
    if (copy) return ask(new Blob([copy]), "");
    picker.value = "";
    fill(output, el("p", { class: "notice error" }, "The file has changed. Choose it again."));
  };
  text.oninput = () => {
    latest++;
    picker.value = "";
    fill(output);
  };
  picker.onchange = () => {
    if (picker.files?.length) find(form, "button").click();
  };
}

/**
 * @param {Preview} preview
 * @param {(columns: string) => void} answer
 */
function sheetOf({ is_list, headings = [], holds = [], rows = [], ...more }, answer) {
  const choices = is_list ? [holds.find((each) => each !== "skip") ?? "?"] : holds;
  /** @type {HTMLSelectElement[]} */
  const selects = choices.map((chosen, at) =>
    el(
      "select",
      {
        "aria-label": is_list ? "Each number holds" : `Column ${at + 1} holds`,
        "aria-invalid": chosen === "?",
        onchange: () => answer(selects.map((each) => each.value).join(",")),
      },
      Object.entries(HOLDS)
        .filter(([value]) => value !== "?" || chosen === "?")
        .filter(([value]) => !is_list || !["count", "skip"].includes(value))
        .map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
    ),
  );
  /** @type {(tag: "th" | "td", texts: (string | Node)[]) => HTMLElement} */
  const line = (tag, texts) =>
    el(
      "tr",
      {},
      texts.map((each, at) => el(tag, { "data-holds": holds[at] }, each)),
    );
  const unseen = [
    more.more_rows && `${more.more_rows.toLocaleString("en")} more rows`,
    more.more_columns && `${more.more_columns.toLocaleString("en")} more columns`,
  ].filter(Boolean);
  const head = [!is_list && line("td", selects), headings.some(Boolean) && line("th", headings)];
  const body = rows.map((row) => line("td", row));
  return el(
    "div",
    { class: "stack" },
    is_list && el("label", { class: "field" }, "Each number holds", selects),
    el(
      "div",
      { class: "table-scroll", tabindex: 0, role: "group", "aria-label": "The sheet" },
      el("table", { class: "data-table" }, el("thead", {}, head), el("tbody", {}, body)),
    ),
    unseen.length > 0 && el("p", { class: "help" }, `And ${unseen.join(" and ")}.`),
  );
}

/** @param {string[]} parts */
function leftOut(parts) {
  return parts.length > 0 && el("p", { class: "help" }, `Left out: ${parts.join("; ")}.`);
}

/**
 * @param {NonNullable<Preview["chart"]>} chart
 * @param {number} pixels
 */
function histogram(chart, pixels) {
  Object.assign(room, { width: 2 * pixels, height: 400 });
  return el("div", { class: "dice-histogram" }, CHARTS.bars(chart));
}

/**
 * @param {string} url
 * @param {Blob} sheet
 * @param {string} columns
 * @param {boolean} confirm
 * @returns {Promise<Preview>}
 */
async function upload(url, sheet, columns, confirm) {
  const body = new FormData();
  // As a file, even a huge paste reaches the reader, which names its limit.
  body.set("file", sheet, "throws.csv");
  body.set("columns", columns);
  if (confirm) body.set("confirm", "yes");
  try {
    const headers = { "X-CSRFToken": csrfToken() };
    return await (await fetch(url, { method: "POST", headers, body })).json();
  } catch {
    return { message: "The throws could not be sent. Check the connection and try again." };
  }
}
