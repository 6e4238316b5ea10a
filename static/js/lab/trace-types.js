/** Written by scripts/frame-types from the Python types. Don't edit it. */

/**
 * @typedef {object} Cloth
 * @property {StoredRules} rules
 * @property {number[]} numbers
 * @property {Spot[]} spots
 */

/** @typedef {"pass" | "dont_pass" | "come" | "dont_come" | "odds" | "place" | "buy" | "lay" | "big" | "hard" | "field" | "proposition" | "hop" | "fire" | "all_tall_small"} Kind */

/**
 * @typedef {object} Moment
 * @property {number} shooter
 * @property {number} point
 * @property {Move[]} moves
 * @property {Record<string, number>} bets
 * @property {string[]} off
 * @property {[number, number] | null} dice
 * @property {string} [event]
 * @property {string} call
 * @property {Result[]} results
 * @property {number} bankroll_cents
 * @property {number} worth_cents
 * @property {Record<string, number>} counts
 */

/**
 * @typedef {object} Move
 * @property {string} spot
 * @property {number} rule
 * @property {number} from_cents
 * @property {number} to_cents
 * @property {string | null} misfit
 * @property {string} words
 */

/**
 * @typedef {object} Result
 * @property {string} spot
 * @property {"won" | "lost" | "pushed" | "moved" | "off"} verdict
 * @property {number} stake_cents
 * @property {number} net_cents
 * @property {boolean} stays
 * @property {string | null} moved_to
 * @property {string} words
 */

/**
 * @typedef {object} Spot
 * @property {string} spot
 * @property {string} name
 * @property {Kind} kind
 * @property {number | null} number
 * @property {string | null} flat
 * @property {string | null} odds
 * @property {string} wins
 * @property {string} loses
 * @property {string} pays
 * @property {string | null} ratio
 * @property {string} house_edge
 * @property {number} percent
 * @property {number} minimum
 * @property {number | null} maximum
 * @property {number} unit
 * @property {Record<string, [number, number]> | null} units
 * @property {boolean} callable
 */

/**
 * @typedef {object} StoredRules
 * @property {string[]} offered
 * @property {boolean} crapless
 * @property {string} come_out_bets
 * @property {string} late_bets
 * @property {string[]} off_on_come_out
 * @property {string} commission
 * @property {number} field_2
 * @property {number} field_12
 * @property {number} bar
 * @property {number[]} fire_pays
 * @property {number} small_tall_pays
 * @property {number} all_pays
 * @property {number} any_7_pays
 * @property {number} any_craps_pays
 * @property {number} two_twelve_pays
 * @property {number} three_eleven_pays
 * @property {number} hard_4_10_pays
 * @property {number} hard_6_8_pays
 * @property {number} hop_hard_pays
 * @property {number} hop_easy_pays
 * @property {string} commission_rounding
 */

/**
 * @typedef {object} Trace
 * @property {string} title
 * @property {string} conditions
 * @property {string[]} rules
 * @property {string[]} warnings
 * @property {number} start_cents
 * @property {Moment[]} moments
 * @property {string} ending
 * @property {Cloth} layout
 */

export {};
