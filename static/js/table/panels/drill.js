/** Drilling a strategy: choosing one, its next bets, and where I departed from it. */

import { shelved, unlike } from "../../lab/shelf.js";
import { el } from "../../shared/dom.js";
import { changeDrill, isCurrent } from "../drill.js";
import { whyNot } from "../selectors.js";
import { button, closedBecause, confirmButton, redraw, userText } from "../views/parts.js";

/** @import { Drill } from "../drill-types.js" */
/** @import { Context, Panel } from "../types.js" */

const MOVES_IN_THE_LINE = 3;
const MAKE_THEM = "Make them";

/** @param {Context} context */
async function makeBets(context) {
  const moves = context.ui.drill?.drill?.moves ?? [];
  // A second tap finds the first under way, or nothing left to do.
  if (!isCurrent(context) || moves.length === 0) return false;
  return context.actions.play("batch", { steps: moves.map(({ step }) => step) });
}

/** @param {Drill} drill */
function verdict({ moves, matches, finished }) {
  if (moves.length > 0) return "";
  if (finished) return "It has reached its stop, and makes no more bets.";
  return matches
    ? "Your bets are right. Throw."
    : "A bet differs, but can’t be changed now. Throw.";
}

/**
 * The coach's line.
 * @param {Context} context
 * @param {Drill} drill
 * @returns {import("../views/coach.js").Advice}
 */
export function drillAdvice(context, drill) {
  const { state } = context;
  /** @type {import("../views/coach.js").Choice} */
  const more = ["About this drill", () => context.open(drillPanel)];
  if (state.rolling || drill.roll !== state.roll) return { text: `${drill.title}…`, more };
  if (verdict(drill)) return { text: `${drill.title}: ${verdict(drill)}`, more };
  const briefs = drill.moves.map(({ brief }) => brief);
  const rest = briefs.splice(MOVES_IN_THE_LINE).length;
  return {
    text: `${briefs.join(", ")}${rest ? ` and ${rest} more` : ""}`,
    spot: drill.moves[0].step.spot,
    urgent: true,
    offer: whyNot(state, "bet") ? undefined : [MAKE_THEM, () => makeBets(context)],
    more,
  };
}

/**
 * @param {Context} context
 * @returns {Panel}
 */
export function drillPanel(context) {
  const { ui, state } = context;
  const live = el("div", { class: "stack" });
  const problem = el("p", { class: "error", role: "alert" });

  function draw() {
    const { drill, families, why_not } = ui.drill ?? {};
    redraw(live, [drill ?? families, why_not, drill && whyNot(state, "bet")], () => {
      if (drill) return progress(context, drill, problem);
      return families ? chooser(context, families, problem) : el("p", {}, why_not ?? "Loading…");
    });
  }

  return { title: "Drill a strategy", body: [live, problem], draw };
}

/**
 * @param {Context} context
 * @param {Record<string, [string, string][]>} families
 * @param {HTMLElement} problem
 */
function chooser(context, families, problem) {
  /** @type {[string, string][]} */
  const mine = [];
  for (const { source, title } of shelved().reverse()) {
    const taken = mine.map(([, each]) => each);
    mine.push([source, unlike(title, taken)]);
  }
  const groups = Object.entries({ ...(mine.length > 0 && { Mine: mine }), ...families });
  const strategy = el(
    "select",
    { id: "drill-strategy" },
    groups.map(([label, members]) =>
      el(
        "optgroup",
        { label },
        members.map(([value, title]) => el("option", { value }, title)),
      ),
    ),
  );
  const value = context.money(context.state.layout.limits.minimum);
  const unit = el("input", { id: "drill-unit", inputmode: "decimal", maxlength: 40, value });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    problem.textContent = await changeDrill(context, {
      strategy: strategy.value,
      unit: unit.value,
    });
    if (!problem.textContent) context.close();
  }
  /** @type {(label: string, input: HTMLElement) => HTMLElement} */
  const field = (label, input) =>
    el("div", { class: "field" }, el("label", { for: input.id }, label), input);
  return el(
    "form",
    { class: "stack", onsubmit },
    el(
      "p",
      { class: "help" },
      "The coach shows its next bets. Make them yourself or in one tap, and each throw is marked against it.",
    ),
    field("Strategy", strategy),
    field("One unit is", unit),
    el("button", { class: "button primary" }, "Start the drill"),
  );
}

/**
 * @param {Context} context
 * @param {Drill} drill
 * @param {HTMLElement} problem
 */
function progress(context, drill, problem) {
  const { title, throws, followed, moves, misfits, rules, departures } = drill;
  /** @type {(heading: string, lines: (string | false)[]) => HTMLElement | false} */
  const part = (heading, lines) =>
    lines.some(Boolean) &&
    el(
      "section",
      { class: "drill-part" },
      el("h3", {}, heading),
      lines.map((line) => line && el("p", {}, line)),
    );
  const counts = Object.entries(drill.counts).map(([name, n]) => `${name} is ${+n.toFixed(2)}`);
  const score =
    throws > 0 && ` Followed on ${followed} of ${throws} throw${throws > 1 ? "s" : ""}.`;
  const stop = async () => {
    problem.textContent = await changeDrill(context);
  };
  return [
    el(
      "p",
      {},
      el("b", {}, userText(title)),
      `, at ${context.money(drill.unit_cents)} a unit.`,
      score,
    ),
    part("Next", [
      ...moves.map(({ words, rule }) => (rule === null ? words : `${words} (Rule ${rule + 1})`)),
      verdict(drill),
      counts.length > 0 && `Now ${counts.join(", and ")}.`,
    ]),
    moves.length > 0 &&
      button(MAKE_THEM, async () => (await makeBets(context)) && context.close(), {
        class: "button primary",
        ...closedBecause(whyNot(context.state, "bet")),
      }),
    part("Not as it asks", misfits),
    part(
      "Where you departed from it",
      departures.map((each) => `Throw ${each.throw}: ${each.words.join(" ")}`),
    ),
    part(
      "Its rules",
      rules.map((rule, index) => `${index + 1}. ${rule}`),
    ),
    confirmButton("End the drill", "End it, and forget the score?", stop),
  ];
}
