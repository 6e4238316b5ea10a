/** Draws the blocks of crapsgame/classroom/blocks.py. */

import { die } from "../shared/die.js";
import { el } from "../shared/dom.js";
import { CONTROLS } from "./controls.js";

/** @import { Chart } from "../shared/chart-types.js" */
/** @import { Block } from "./frame-types.js" */
/**
 * @template {Block} Drawn
 * @typedef {{[Each in Drawn as Each["kind"]]: (block: Each) => Element}} Painters
 */

const TIME = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

/** @type {Painters<Exclude<Block, Chart>>} */
const PAINTERS = {
  ...CONTROLS,

  text: ({ text, style }) => el("p", { "data-tone": style, hidden: !text }, text),

  stat: ({ label, value, note, tone }) =>
    el(
      "p",
      { "data-tone": tone, "data-long": value.length > 11 },
      el("span", {}, label),
      el("b", {}, value),
      note && el("small", {}, note),
    ),

  progress: ({ label, done, total }) =>
    el("label", {}, el("span", {}, label), el("progress", { value: done, max: total })),

  dice: ({ throws, key, text, tone }) =>
    el(
      "div",
      { "data-tone": tone, "data-many": throws.length > 1 },
      el(
        "div",
        { class: "throws", "data-key": key },
        throws.map((faces) => el("span", {}, faces.map(die))),
        throws.length === 0 && el("span", { class: "idle", "aria-hidden": true }, die(0), die(0)),
      ),
      el("p", { "aria-live": "polite" }, text),
    ),

  puck: ({ numbers, point }) =>
    el(
      "div",
      { role: "img", "aria-label": point ? `The point is ${point}` : "No point: a first throw" },
      [0, ...numbers].map((number) =>
        el("span", { "data-on": number === point, "data-off": !number }, number || "OFF"),
      ),
    ),

  marks({ results, total }) {
    const wins = [...results].filter((letter) => letter === "W").length;
    const marks = Array.from({ length: total }, (_, round) =>
      el("span", { "data-result": results[round] }, results[round]),
    );
    return el(
      "div",
      {},
      el("p", {}, `${results.length} of ${total} rounds played, ${wins} won`),
      el("div", { "aria-hidden": true }, marks),
    );
  },

  row: ({ blocks }) => el("div", {}, drawBlocks(blocks)),

  card: ({ title, lines, late }) =>
    el(
      "div",
      { "data-late": late },
      title && el("h2", {}, title),
      el(
        "ul",
        {},
        lines.map(({ text, note, tone, active }) =>
          el(
            "li",
            { "data-tone": tone, "data-active": active },
            el("span", {}, text),
            note && el("b", {}, note),
          ),
        ),
      ),
    ),

  meters({ title, rows }) {
    const most = Math.max(1, ...rows.map((row) => row.value));
    const meters = rows.map(({ label, value, text, tone }) =>
      el(
        "label",
        { "data-tone": tone },
        el("span", {}, label),
        el("b", {}, text),
        el("progress", { value, max: most }),
      ),
    );
    const none = rows.length === 0 && el("p", { "data-tone": "muted" }, "None just now");
    return el("div", {}, title && el("h2", {}, title), meters, none);
  },

  table: ({ head, rows, marked }) =>
    el(
      "table",
      { "data-wide": head.length > 4 },
      el("thead", {}, el("tr", {}, cells("col", head))),
      el(
        "tbody",
        {},
        rows.map(([first = "", ...rest], index) =>
          el(
            "tr",
            { "data-active": index === marked },
            cells("row", [first]),
            rest.map((text) => el("td", {}, text)),
          ),
        ),
      ),
    ),

  when: ({ text, at }) => el("p", {}, text, at !== null && ` ${TIME.format(1000 * at)}`),

  link: ({ label, href, blocks }) =>
    el("a", { class: "button choice", href }, el("b", {}, label), drawBlocks(blocks)),

  section: ({ title, blocks }) =>
    el("div", { class: "blocks", "data-key": title }, el("h2", {}, title), drawBlocks(blocks)),

  folded: ({ title, blocks }) =>
    el(
      "details",
      { "data-key": title },
      el("summary", {}, title),
      el("div", { class: "blocks" }, drawBlocks(blocks)),
    ),

  names: ({ names, more }) =>
    el(
      "ul",
      {},
      names.map((name) => el("li", {}, name)),
      more > 0 && el("li", { "data-tone": "muted" }, `and ${more} more`),
    ),

  // mounts.js fills these.
  felt: ({ code, layout }) =>
    el("div", { "data-own": "felt", "data-key": code, "data-layout": layout }),
  invitation: () => el("div", { "data-own": "invitation" }),
  dice_log: () => el("div", { "data-own": "dice_log" }),
  builder: ({ order, source }) =>
    el(
      "details",
      { "data-own": "builder", "data-type": order.type, "data-source": source },
      el("summary", {}, "Build my own"),
    ),
};

/**
 * Teaches this page more kinds. A phone has no use for the charts.
 * @param {Partial<Painters<Chart>>} painters
 */
export function addPainters(painters) {
  Object.assign(PAINTERS, painters);
}

/** @param {Block[]} blocks */
export function drawBlocks(blocks) {
  const painters = /** @type {Record<string, (block: Block) => Element>} */ (PAINTERS);
  return blocks.map((block) => {
    const element = painters[block.kind](block);
    element.classList.add(`block-${block.kind}`);
    const own = "key" in block && block.kind !== "dice" ? block.key : "";
    const key = element.getAttribute("data-key") ?? own;
    element.setAttribute("data-key", key || block.kind);
    return element;
  });
}

/**
 * @param {"row" | "col"} scope
 * @param {string[]} texts
 */
function cells(scope, texts) {
  return texts.map((text) => el("th", { scope }, text));
}
