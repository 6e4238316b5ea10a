/** Written by scripts/frame-types from the Python types. Don't edit it. */

/**
 * @typedef {object} BetStep
 * @property {"bet"} type
 * @property {string} spot
 * @property {unknown} cents
 */

/**
 * @typedef {object} CallStep
 * @property {"call"} type
 * @property {string} spot
 * @property {boolean | null} working
 */

/**
 * @typedef {object} Coaching
 * @property {string} [why_not]
 * @property {Record<string, [string, string][]>} [families]
 * @property {Drill | null} [drill]
 */

/**
 * @typedef {object} Departure
 * @property {number} throw
 * @property {string[]} words
 */

/**
 * @typedef {object} Drill
 * @property {string} title
 * @property {number} unit_cents
 * @property {string[]} rules
 * @property {number} roll
 * @property {DrillMove[]} moves
 * @property {string[]} misfits
 * @property {boolean} matches
 * @property {boolean} finished
 * @property {Record<string, number>} counts
 * @property {number} throws
 * @property {number} followed
 * @property {Departure[]} departures
 */

/**
 * @typedef {object} DrillMove
 * @property {BetStep | TakeDownStep | CallStep} step
 * @property {string} brief
 * @property {string} words
 * @property {number | null} rule
 */

/**
 * @typedef {object} TakeDownStep
 * @property {"take_down"} type
 * @property {string} spot
 * @property {unknown} [cents]
 */

export {};
