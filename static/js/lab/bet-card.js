/** The builder's card for one [[bet]]. It shows, and writes, only the keys that apply to its spots. */

import { el, fill } from "../shared/dom.js";
import { CALLS, MOVES, numbersOr, PRESS, SIZINGS, spotPicker } from "./bet-choices.js";
import { choiceControl, labelled, numbersControl, switchControl, textControl } from "./controls.js";
import { readNumber, readNumbers } from "./toml.js";

/** @typedef {import("./strategy-api.js").BetData} BetData */
/** @typedef {import("./strategy-api.js").Catalogue} Catalogue */
/** @typedef {{key: string, control: import("./controls.js").Control, applies: () => boolean}} Row */

/**
 * @param {BetData} given
 * @param {Catalogue} catalogue
 * @param {{changed: () => void, removed: () => void}} on
 */
export function betCard(given, catalogue, on) {
  /** @type {BetData} */
  const bet = {
    ...PRESS,
    ...given,
    units: given.units?.length > 1 ? given.units : (given.units?.[0] ?? 1),
  };
  bet.sizing = bet.cancellation ? "cancellation" : Array.isArray(bet.units) ? "steps" : "same";
  bet.points = Array.isArray(bet.when_point) ? bet.when_point : [6, 8];
  if (Array.isArray(bet.when_point)) bet.when_point = "listed";

  /** @type {Row[]} */
  const rows = [];
  const spots = () => catalogue.spots.filter((spot) => bet.spots.includes(spot.spot));
  const stepped = () => !["same", "cancellation"].includes(bet.sizing);
  const moves = () => stepped() && bet.units.length > 1;
  const callable = () => spots().length > 0 && spots().every((spot) => spot.callable);
  const conditional = () =>
    rows.some((row) => /^(when|skip)_/.test(row.key) && row.applies() && bet[row.key]);

  /** @param {BetData} changes */
  function change(changes) {
    const keepsSteps = changes.sizing === "steps" && stepped();
    if (!keepsSteps) Object.assign(bet, SIZINGS.find(([name]) => name === changes.sizing)?.[2]);
    Object.assign(bet, changes);
    // A named pattern whose steps are edited is no longer that pattern.
    if (stepped() && Object.keys(changes).some((key) => /^(units|after_)/.test(key)))
      bet.sizing = "steps";
    refresh();
    on.changed();
  }

  /**
   * @param {string} key
   * @param {(changed: (value: any) => void) => import("./controls.js").Control} make
   * @param {() => boolean} [applies]
   */
  function row(key, make, applies = () => true) {
    const control = make((value) => change({ [key]: value }));
    rows.push({ key, control, applies });
    return control.element;
  }

  /** @type {(key: string, label: string, choices: [unknown, string][], applies?: () => boolean) => HTMLElement} */
  const choice = (key, label, choices, applies) =>
    row(key, (set) => choiceControl(label, choices, set), applies);
  /** @type {(key: string, label: string, applies?: () => boolean) => HTMLElement} */
  const toggle = (key, label, applies) => row(key, (set) => switchControl(label, set), applies);

  const amounts = [
    choice(
      "sizing",
      "How much",
      SIZINGS.map(([name, label]) => [name, label]),
    ),
    row(
      "units",
      (set) => textControl("Units", readNumber, set),
      () => bet.sizing === "same",
    ),
    row(
      "units",
      (set) =>
        textControl("Steps, in units", readNumbers, set, "0 takes it down until the next shooter."),
      stepped,
    ),
    row(
      "cancellation",
      (set) => textControl("Starting line, in units", readNumbers, set),
      () => bet.sizing === "cancellation",
    ),
    choice("after_win", "After a win", MOVES, moves),
    choice("after_loss", "After a loss", MOVES, moves),
    choice(
      "after_last",
      "After the last step",
      [
        [undefined, "Stay there"],
        ["restart", "Start again"],
      ],
      moves,
    ),
    choice(
      "odds",
      "Odds behind it",
      [...numbersOr("None", [1, 2, 3, 5, 10], "×"), ["max", "All that is allowed"]],
      () => spots().some((spot) => spot.takes_odds),
    ),
    toggle("restart_with_shooter", "Start again with each shooter", () => bet.sizing !== "same"),
  ];
  const conditions = [
    choice("when_point", "The point", [
      [undefined, "Doesn't matter"],
      ["on", "Is on"],
      ["off", "Is off"],
      ["listed", "Is one of…"],
    ]),
    row(
      "points",
      (set) => numbersControl("These points", catalogue.points, set),
      () => bet.when_point === "listed",
    ),
    choice(
      "when_come_bets_under",
      "Come bets: fewer than",
      numbersOr("Any number", [1, 2, 3, 4, 5, 6]),
    ),
    choice(
      "when_come_bets_at_least",
      "Come bets: at least",
      numbersOr("Any number", [1, 2, 3, 4, 5, 6]),
    ),
    toggle("when_new_shooter", "Only before a new shooter's first throw"),
    toggle("skip_point", "Skip the number that is the point", () =>
      spots().some((spot) => spot.numbered),
    ),
    choice(
      "otherwise",
      "At other times",
      [
        [undefined, "Leave it up"],
        ["take_down", "Take it down"],
        ["call_off", "Call it off"],
      ],
      conditional,
    ),
    choice("on_come_out", "On the come-out it is", CALLS, callable),
    choice(
      "odds_on_come_out",
      "On the come-out its odds are",
      CALLS,
      () => Boolean(bet.odds) && spots().some((spot) => spot.travels),
    ),
  ];

  const chips = el("div", { class: "cluster" });
  const picker = spotPicker(catalogue, (spot) => change({ spots: [...bet.spots, spot] }));
  const where = labelled("Where", picker);
  picker.before(chips);
  where.classList.add("builder-wide");
  const badge = el("span", { class: "badge" }, "set");
  const fault = el("p", { class: "error", hidden: true });
  const heading = el("strong");
  const remove = el(
    "button",
    { class: "button quiet", type: "button", onclick: on.removed },
    "Remove",
  );
  const when = el(
    "details",
    {},
    el("summary", {}, "When to bet it ", badge),
    el("div", { class: "builder-fields" }, conditions),
  );
  const element = el(
    "div",
    { class: "card stack builder-bet", role: "group" },
    el("div", { class: "builder-bet-head" }, heading, remove),
    el("div", { class: "builder-fields" }, where, amounts),
    fault,
    when,
  );

  /** @param {import("./strategy-api.js").Spot} spot */
  function chip({ spot, name }) {
    const onclick = () => {
      change({ spots: bet.spots.filter((/** @type {string} */ other) => other !== spot) });
      picker.focus();
    };
    const cross = el("span", { "aria-hidden": true }, "×");
    return el(
      "button",
      { class: "button builder-spot", type: "button", "aria-label": `Remove ${name}`, onclick },
      name,
      cross,
    );
  }

  function refresh() {
    for (const { key, control, applies } of rows) {
      control.element.hidden = !applies();
      if (applies()) control.show(bet[key]);
    }
    fill(
      chips,
      bet.spots.flatMap((/** @type {string} */ name) =>
        spots()
          .filter(({ spot }) => spot === name)
          .map(chip),
      ),
    );
    chips.hidden = !bet.spots.length;
    badge.hidden = !(conditional() || bet.on_come_out || bet.odds_on_come_out);
    for (const option of picker.options) option.disabled = bet.spots.includes(option.value);
  }

  refresh();
  return {
    element,
    focus: () => picker.focus(),

    /** @param {string} message Empty when nothing is wrong. */
    blame(message) {
      fault.textContent = message;
      fault.hidden = !message;
      element.classList.toggle("faulty", Boolean(message));
    },

    /**
     * @param {number} index
     * @param {boolean} alone
     */
    number(index, alone) {
      heading.textContent = `Bet ${index + 1}`;
      element.setAttribute("aria-label", heading.textContent);
      remove.hidden = alone;
    },

    /** @returns {BetData} */
    data() {
      const keys = rows.filter((each) => each.applies()).map((each) => each.key);
      const {
        sizing: _sizing,
        points,
        ...data
      } = Object.fromEntries(keys.map((key) => [key, bet[key]]));
      return { spots: bet.spots, ...data, ...(points && { when_point: points }) };
    },
  };
}
