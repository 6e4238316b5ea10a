/** The throws so far: by shooter, and counted against what fair dice would bring. */

import { el } from "../../shared/dom.js";
import { againstExpected, byShooter, sum } from "../selectors.js";
import { redraw, userText } from "../views/parts.js";
import { proofsLink, throwPanel } from "./throw.js";

/** @import { Context, Panel, Throw } from "../types.js" */

const FOLDED = "This table’s throws are older than this casino keeps.";
/** @type {Record<string, string>} */
const EVENTS = {
  natural: "natural",
  craps: "craps",
  point_set: "point",
  point_made: "made",
  seven_out: "out",
};

/** @param {Throw} thrown */
export const totalMark = ({ dice, event, source }) =>
  el(
    "span",
    {
      class: "total-mark",
      "data-event": event,
      "data-scripted": ["scripted", "real"].includes(source),
    },
    sum(dice),
  );

/** @param {number[]} counts */
function countsChart(counts) {
  const rows = againstExpected(counts);
  const tallest = Math.max(...rows.flatMap(({ seen, expected }) => [seen, expected]));
  const columns = rows.map(({ total, seen, expected }) => {
    const column = el(
      "li",
      {},
      el(
        "span",
        { class: "visually-hidden" },
        `${total}: thrown ${seen}, expected ${expected.toFixed(1)}`,
      ),
      el(
        "span",
        { class: "count-column", "aria-hidden": true },
        el("span", {}, seen),
        el("i"),
        el("b", {}, total),
        el("span", { class: "muted" }, expected.toFixed(expected < 100 ? 1 : 0)),
      ),
    );
    column.style.setProperty("--seen", `${(100 * seen) / tallest}%`);
    column.style.setProperty("--expected", `${(100 * expected) / tallest}%`);
    return column;
  });
  const throws = sum(counts);
  return [
    el("ul", { class: "counts" }, columns),
    el(
      "p",
      { class: "help" },
      `Bars count ${throws === 1 ? "the one throw" : `all ${throws} throws`} here. The lines, and the figures underneath, are what fair dice average.`,
    ),
  ];
}

/**
 * @param {Context} context
 * @param {ReturnType<typeof byShooter>[0]} run
 */
function shooterRun(context, { thrower, throws }) {
  const made = throws.filter(({ event }) => event === "point_made").length;
  const opener = (/** @type {Throw} */ thrown) => {
    const note = [
      EVENTS[thrown.event],
      thrown.source === "scripted" && "set dice",
      thrown.source === "real" && "real dice",
    ]
      .filter(Boolean)
      .join(", ");
    return el(
      "button",
      {
        type: "button",
        class: "past-throw",
        "data-key": thrown.roll,

        onclick: () => context.open(throwPanel(thrown)),
      },
      el("span", { class: "visually-hidden" }, `Throw ${thrown.roll}:`),
      totalMark(thrown),
      el("small", {}, note || thrown.dice.join("-")),
    );
  };
  const tally = `${throws.length} ${throws.length === 1 ? "throw" : "throws"}, ${made} ${made === 1 ? "point" : "points"} made`;
  return el(
    "div",
    { class: "field" },
    el(
      "span",
      { class: "run-heading" },
      el("b", {}, userText(thrower)),
      el("span", { class: "help" }, tally),
    ),
    el("div", { class: "past-throws" }, throws.map(opener)),
  );
}

/**
 * @param {Context} context
 * @returns {Panel}
 */
export function historyPanel(context) {
  const { state } = context;
  const body = el("div", { class: "stack" });
  const build = () =>
    state.history.length === 0
      ? el("p", { class: "empty" }, state.roll > 1 ? FOLDED : "No dice have been thrown here yet.")
      : [
          ...countsChart(state.counts),
          el("h3", {}, "By shooter"),
          el("p", { class: "help" }, "Choose a throw for its results and its proof."),
          ...byShooter(state.history).map((run) => shooterRun(context, run)),
          proofsLink(state.layout.code),
        ];
  return { title: "Roll history", body: [body], draw: () => redraw(body, state.roll, build) };
}
