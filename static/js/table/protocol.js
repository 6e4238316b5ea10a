/** Written by scripts/frame-types from the Python types. Don't edit it. */

/**
 * @typedef {object} AckFrame
 * @property {"ack"} type
 * @property {string} id
 * @property {number} seq
 * @property {Me | null} me
 */

/**
 * @typedef {object} AddBot
 * @property {"add_bot"} type
 * @property {string} id
 * @property {string} strategy
 */

/**
 * @typedef {object} AutoThrow
 * @property {"auto_throw"} type
 * @property {string} id
 * @property {number} seconds
 */

/**
 * @typedef {object} Batch
 * @property {"batch"} type
 * @property {string} id
 * @property {number} roll
 * @property {(BetStep | TakeDownStep | CallStep)[]} steps
 */

/**
 * @typedef {object} Bet
 * @property {"bet"} type
 * @property {string} id
 * @property {number} roll
 * @property {string} spot
 * @property {unknown} cents
 */

/**
 * @typedef {object} BetStep
 * @property {"bet"} type
 * @property {string} spot
 * @property {unknown} cents
 */

/**
 * @typedef {object} BotStrategy
 * @property {string} name
 * @property {string} title
 */

/**
 * @typedef {object} Call
 * @property {"call"} type
 * @property {string} id
 * @property {number} roll
 * @property {string} spot
 * @property {boolean | null} working
 */

/**
 * @typedef {object} CallStep
 * @property {"call"} type
 * @property {string} spot
 * @property {boolean | null} working
 */

/**
 * @typedef {object} Chat
 * @property {"chat"} type
 * @property {string} id
 * @property {string} text
 */

/**
 * @typedef {object} ChatFrame
 * @property {"chat"} type
 * @property {number} seq
 * @property {ChatLine} line
 */

/**
 * @typedef {object} ChatLine
 * @property {number} id
 * @property {number} seat
 * @property {string} name
 * @property {string} text
 */

/**
 * @typedef {object} ClosedSpots
 * @property {string} why
 * @property {string[]} spots
 */

/** @typedef {"natural" | "craps" | "point_set" | "point_made" | "seven_out" | "no_change"} Event */

/**
 * @typedef {object} EventsFrame
 * @property {"events"} type
 * @property {number} seq
 * @property {LogLine[]} lines
 */

/**
 * @typedef {object} ExtendNight
 * @property {"extend_night"} type
 * @property {string} id
 * @property {number} by
 */

/**
 * @typedef {object} FreshStart
 * @property {"fresh_start"} type
 * @property {string} id
 */

/**
 * @typedef {object} GoodbyeFrame
 * @property {"goodbye"} type
 * @property {string} message
 */

/**
 * @typedef {object} Grant
 * @property {"grant"} type
 * @property {string} id
 * @property {number} seat
 * @property {number | string} amount
 */

/**
 * @typedef {object} HandOver
 * @property {"hand_over"} type
 * @property {string} id
 * @property {number} seat
 */

/**
 * @typedef {object} HeartbeatFrame
 * @property {"heartbeat"} type
 * @property {number} seq
 */

/**
 * @typedef {object} Hint
 * @property {string} text
 * @property {string | null} spot
 */

/** @typedef {"pass" | "dont_pass" | "come" | "dont_come" | "odds" | "place" | "buy" | "lay" | "big" | "hard" | "field" | "proposition" | "hop" | "fire" | "all_tall_small"} Kind */

/**
 * @typedef {object} LastThrow
 * @property {string} call
 * @property {Result[]} results
 */

/**
 * @typedef {object} Layout
 * @property {string} code
 * @property {string} name
 * @property {TableKind} kind
 * @property {number} revision
 * @property {"dollars" | "points"} unit
 * @property {StoredLimits} limits
 * @property {StoredRules} rules
 * @property {number} betting_seconds
 * @property {number} shooter_seconds
 * @property {number[]} numbers
 * @property {number[]} chips
 * @property {string[]} placard
 * @property {string[]} pending
 * @property {Spot[]} spots
 * @property {BotStrategy[]} strategies
 */

/**
 * @typedef {object} LetBack
 * @property {"let_back"} type
 * @property {string} id
 * @property {number} player
 */

/**
 * @typedef {object} LogLine
 * @property {number} number
 * @property {string} text
 * @property {boolean} mine
 * @property {boolean} routine
 * @property {boolean} unseats
 */

/**
 * @typedef {object} Me
 * @property {Record<string, number>} bets
 * @property {Record<string, boolean>} calls
 * @property {string[]} off
 * @property {string[]} contract
 * @property {Record<string, number>} odds
 * @property {Record<string, number>} uneven
 * @property {[number, number][]} outlook
 * @property {Hint} hint
 * @property {boolean} needs_line_bet
 * @property {number} seat
 * @property {string} name
 * @property {number} bankroll
 * @property {number} version
 * @property {boolean} ready
 * @property {boolean} sitting_out
 * @property {boolean} idle
 * @property {boolean} stay_up
 * @property {boolean} muted
 * @property {boolean} can_undo
 * @property {boolean} can_refill
 * @property {boolean} broke
 * @property {Record<string, string>} why_not
 * @property {string} repeat_waits
 */

/**
 * @typedef {object} MeFrame
 * @property {"me"} type
 * @property {number} seq
 * @property {Me | null} me
 */

/**
 * @typedef {object} Mute
 * @property {"mute"} type
 * @property {string} id
 * @property {number} seat
 * @property {boolean} on
 */

/**
 * @typedef {object} NameDealer
 * @property {"name_dealer"} type
 * @property {string} id
 * @property {number | null} seat
 */

/**
 * @typedef {object} NightAction
 * @property {"start_night" | "end_night" | "play_again"} type
 * @property {string} id
 */

/** @typedef {"" | "waiting" | "playing" | "last" | "ending" | "over"} NightPhase */

/** @typedef {"" | "minutes" | "shooters" | "throws"} NightUnit */

/**
 * @typedef {object} NightView
 * @property {NightPhase} phase
 * @property {NightUnit} unit
 * @property {number} length
 * @property {number | null} left
 * @property {number | null} left_ms
 * @property {number} first_roll
 * @property {number} results
 * @property {boolean} real_dice
 * @property {boolean} bets_closed
 * @property {number | null} host
 * @property {number | null} dealer
 * @property {number | null} refills
 */

/**
 * @typedef {object} NoMoreBets
 * @property {"no_more_bets"} type
 * @property {string} id
 * @property {number} roll
 * @property {boolean} on
 */

/**
 * @typedef {object} Offer
 * @property {number | null} cost
 * @property {string | null} why_not
 */

/**
 * @typedef {object} OffersFrame
 * @property {"offers"} type
 * @property {number} seq
 * @property {string | null} spot
 * @property {number | null} cents
 * @property {Record<string, Offer>} shortcuts
 * @property {Record<string, Offer>} steps
 */

/**
 * @typedef {object} PastThrow
 * @property {number} roll
 * @property {[number, number]} dice
 * @property {Event} event
 * @property {number} hand
 * @property {string} thrower
 * @property {Source} source
 * @property {Proof | null} proof
 */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {number | null} bankroll
 * @property {Record<string, number>} bets
 * @property {boolean} ready
 * @property {"present" | "sitting_out" | "away"} status
 * @property {boolean} bot
 * @property {boolean} muted
 */

/**
 * @typedef {object} Proof
 * @property {string} commitment
 * @property {string} secret
 * @property {string} seed
 */

/**
 * @typedef {object} RealThrow
 * @property {"real_throw"} type
 * @property {string} id
 * @property {number} roll
 * @property {number[]} dice
 */

/**
 * @typedef {object} RefusedFrame
 * @property {"refused"} type
 * @property {string | null} id
 * @property {string} code
 * @property {string} message
 */

/**
 * @typedef {object} Remove
 * @property {"remove"} type
 * @property {string} id
 * @property {number} seat
 */

/**
 * @typedef {object} Removed
 * @property {number} id
 * @property {string} name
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
 * @property {number} expected
 */

/**
 * @typedef {object} Roster
 * @property {number} roll
 * @property {Removed[]} removed
 * @property {RosterEntry[]} players
 * @property {Record<string, number>} decided
 */

/**
 * @typedef {object} RosterEntry
 * @property {number} seat
 * @property {string} name
 * @property {number | null} bankroll
 * @property {Record<string, number>} bets
 * @property {boolean} ready
 * @property {"present" | "sitting_out" | "away"} status
 * @property {boolean} bot
 * @property {boolean} muted
 * @property {number} id
 * @property {number} place
 * @property {number} net
 * @property {number} last_net
 * @property {string[]} won_on
 */

/**
 * @typedef {object} SeatAction
 * @property {"pass_dice" | "refill" | "leave"} type
 * @property {string} id
 * @property {number} roll
 */

/**
 * @typedef {object} SeatSwitch
 * @property {"ready" | "sit_out" | "stay_up"} type
 * @property {string} id
 * @property {number} roll
 * @property {boolean} on
 */

/**
 * @typedef {object} SetDice
 * @property {"set_dice"} type
 * @property {string} id
 * @property {number[][]} dice
 */

/**
 * @typedef {object} Shortcut
 * @property {"shortcut"} type
 * @property {string} id
 * @property {number} roll
 * @property {"undo" | "clear" | "repeat" | "press" | "halve" | "proper" | "inside" | "outside" | "across" | "max_odds" | "all_on" | "all_off" | "all_default"} name
 * @property {string | null} [spot]
 * @property {unknown} [cents]
 */

/**
 * @typedef {object} SnapshotFrame
 * @property {number} seq
 * @property {number} roll
 * @property {number} point
 * @property {number | null} shooter
 * @property {TableView} table
 * @property {"snapshot"} type
 * @property {Me | null} me
 * @property {boolean} host
 * @property {PastThrow[]} history
 * @property {LastThrow | null} last
 * @property {number[]} counts
 * @property {ChatLine[]} chat
 * @property {LogLine[]} log
 * @property {Record<string, string>} why_not
 */

/** @typedef {"player" | "bot" | "house" | "scripted" | "real"} Source */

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

/** @typedef {"open" | "paused" | "closing" | "closed"} Status */

/**
 * @typedef {object} StoredLimits
 * @property {number} minimum
 * @property {number | null} maximum
 * @property {number} prop_minimum
 * @property {number | null} prop_maximum
 * @property {string | number | null} odds
 * @property {number | null} limit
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
 * @typedef {object} TableFrame
 * @property {number} seq
 * @property {number} roll
 * @property {number} point
 * @property {number | null} shooter
 * @property {TableView} table
 * @property {"table"} type
 * @property {Record<string, string>} why_not
 */

/** @typedef {"house" | "private" | "practice" | "class"} TableKind */

/**
 * @typedef {object} TableSwitch
 * @property {"pause" | "lock" | "allow_chat"} type
 * @property {string} id
 * @property {boolean} on
 */

/**
 * @typedef {object} TableView
 * @property {string} name
 * @property {TableKind} kind
 * @property {Status} status
 * @property {boolean} locked
 * @property {boolean} chat
 * @property {number} revision
 * @property {number} seats
 * @property {number} seated
 * @property {Player[]} players
 * @property {Record<string, number>} crowd
 * @property {number} waiting_for
 * @property {number | null} betting_ms
 * @property {number | null} shooter_ms
 * @property {number | null} house_ms
 * @property {ClosedSpots[]} closed
 * @property {number[]} points_made
 * @property {number[]} totals_seen
 * @property {string} commitment
 * @property {number} scripted
 * @property {number} auto_seconds
 * @property {boolean} resting
 * @property {string} notice
 * @property {NightView | null} night
 */

/**
 * @typedef {object} TakeDown
 * @property {"take_down"} type
 * @property {string} id
 * @property {number} roll
 * @property {string} spot
 * @property {unknown} [cents]
 */

/**
 * @typedef {object} TakeDownStep
 * @property {"take_down"} type
 * @property {string} spot
 * @property {unknown} [cents]
 */

/**
 * @typedef {object} ThrowDice
 * @property {"throw"} type
 * @property {string} id
 * @property {number} roll
 * @property {string} seed
 */

/**
 * @typedef {object} ThrowFrame
 * @property {number} roll
 * @property {[number, number]} dice
 * @property {Event} event
 * @property {number} hand
 * @property {string} thrower
 * @property {Source} source
 * @property {Proof | null} proof
 * @property {number} seq
 * @property {number} point
 * @property {string} call
 * @property {"throw"} type
 * @property {number | null} shooter
 * @property {Result[]} results
 * @property {Me | null} me
 */

/** @typedef {SnapshotFrame | TableFrame | ThrowFrame | MeFrame | EventsFrame | OffersFrame | ChatFrame | AckFrame | RefusedFrame | GoodbyeFrame | HeartbeatFrame} Frame */

/** @typedef {Bet | TakeDown | Call | Batch | Shortcut | ThrowDice | SeatSwitch | SeatAction | Chat | TableSwitch | Remove | Mute | AddBot | FreshStart | SetDice | AutoThrow | NightAction | ExtendNight | Grant | HandOver | NameDealer | LetBack | NoMoreBets | RealThrow} Command */

export {};
