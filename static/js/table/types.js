/** The shapes of docs/protocol.md, and of the page's own state. Types only: no browser loads this file. */

/** @typedef {Record<string, number>} Bets */

/**
 * @typedef {object} Spot
 * @property {string} spot
 * @property {string} name
 * @property {string} kind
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
 * @property {Record<string, [number, number]> | null} [units]
 * @property {boolean} callable
 */

/**
 * @typedef {object} Layout
 * @property {string} code
 * @property {string} name
 * @property {string} kind
 * @property {number} revision
 * @property {import("../shared/money.js").Unit} unit
 * @property {{minimum: number, maximum: number | null}} limits
 * @property {{bar: number, field_2: number, field_12: number}} rules
 * @property {number} betting_seconds
 * @property {number} shooter_seconds
 * @property {number[]} numbers
 * @property {number[]} chips
 * @property {string[]} placard
 * @property {string[]} pending
 * @property {Spot[]} spots
 * @property {{name: string, title: string}[]} [strategies]
 */

/**
 * @typedef {object} Me
 * @property {number} seat
 * @property {string} name
 * @property {number} bankroll
 * @property {number} version
 * @property {Bets} bets
 * @property {Record<string, boolean>} calls
 * @property {string[]} off
 * @property {string[]} contract
 * @property {Bets} odds
 * @property {Bets} uneven
 * @property {[number, number][]} outlook For totals 2 to 12
 * @property {{text: string, spot: string | null} | null} hint
 * @property {boolean} ready
 * @property {boolean} sitting_out
 * @property {boolean} idle
 * @property {boolean} stay_up
 * @property {boolean} muted
 * @property {boolean} can_undo
 * @property {boolean} can_refill
 * @property {boolean} needs_line_bet
 */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {number | null} bankroll
 * @property {Bets} bets
 * @property {boolean} ready
 * @property {"present" | "sitting_out" | "away"} status
 * @property {boolean} bot
 * @property {boolean} muted
 */

/**
 * @typedef {object} Table
 * @property {string} name
 * @property {"house" | "private" | "practice" | "class"} kind
 * @property {"open" | "paused" | "closing" | "closed"} status
 * @property {boolean} locked
 * @property {boolean} chat
 * @property {number} revision
 * @property {number} seats
 * @property {number} seated
 * @property {Player[]} players
 * @property {Bets} crowd
 * @property {number} waiting_for
 * @property {number | null} betting_ms
 * @property {number | null} shooter_ms
 * @property {number | null} house_ms
 * @property {{why: string, spots: string[]}[]} closed
 * @property {number[]} points_made
 * @property {number[]} totals_seen
 * @property {string} commitment
 * @property {number} scripted
 * @property {number} auto_seconds
 * @property {string} notice
 */

/**
 * @typedef {object} Result
 * @property {string} spot
 * @property {"won" | "lost" | "pushed" | "moved" | "off"} verdict
 * @property {number} stake
 * @property {number} net
 * @property {number} paid
 * @property {boolean} stays
 * @property {string | null} moved_to
 * @property {string} text
 */

/** @typedef {{commitment: string, secret: string, seed: string}} Proof */

/**
 * @typedef {object} Throw
 * @property {number} roll
 * @property {[number, number]} dice
 * @property {string} event
 * @property {number} hand
 * @property {string | null} thrower
 * @property {"player" | "bot" | "house" | "scripted"} source
 * @property {Proof | null} proof
 * @property {string} [call] Only for throws that this page saw
 * @property {Result[]} [results] The same
 */

/** @typedef {{id: number, seat: number, name: string, text: string}} ChatLine */
/** @typedef {{type: string, id: string} & Record<string, any>} Command */
/** @typedef {{type: string} & Record<string, any>} Frame */
/** @typedef {"connecting" | "open" | "reconnecting" | "signed_out" | "gone"} Link */

/**
 * @typedef {object} State
 * @property {Layout} layout
 * @property {Record<string, Spot>} spots
 * @property {Link} link
 * @property {number} roll The coming throw
 * @property {number} point
 * @property {number | null} shooter
 * @property {Me | null} me
 * @property {boolean} host
 * @property {Table | null} table Null until the first snapshot
 * @property {number} tableAt When `table` arrived, which is when its clocks were read
 * @property {Throw[]} history
 * @property {Record<string, number>} counts
 * @property {ChatLine[]} chat
 * @property {{command: Command, stake?: number}[]} pending Unanswered commands, with the stake each would leave
 * @property {boolean} rolling Whether dice are in the air
 * @property {Record<number, {commitment?: string, seed?: string}>} witnessed What was seen and sent before each throw
 */

/**
 * @typedef {object} StoreEvents
 * @property {undefined} change
 * @property {undefined} snapshot
 * @property {undefined} stale Something was missed, and a snapshot is needed
 * @property {Throw} tumble
 * @property {{thrown: Throw, before: Player[]}} landed
 * @property {Command} accepted
 * @property {{command: Command | undefined, message: string}} refused
 * @property {ChatLine} chat
 */

/**
 * What every view is given.
 * @typedef {object} Context
 * @property {HTMLElement} root
 * @property {"play" | "watch"} mode
 * @property {AbortSignal} signal Aborted when the table is unmounted
 * @property {import("./store.js").Store} store
 * @property {State} state
 * @property {import("./actions.js").Actions} actions
 * @property {import("./preferences.js").Preferences} preferences
 * @property {{chip: number, inspecting: boolean, compact: boolean, more: boolean, guiding: boolean}} ui
 * @property {(cents: number) => string} money
 * @property {(cents: number) => string} signed
 * @property {import("./views/messages.js").Messages} messages
 * @property {(panel: (context: Context) => Panel) => void} open
 * @property {() => void} close
 * @property {() => void} draw
 */

/** @typedef {{title: string, body: (Node | false | null)[], draw?: () => void, docked?: boolean}} Panel */

export {};
