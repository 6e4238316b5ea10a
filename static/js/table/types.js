/** The shapes of the page's own state. Types only: no browser loads this file. */

/** @import { Link } from "../shared/connection.js" */
/** @import { ChatLine, Command, LastThrow, Layout, LogLine, Me, Offer, PastThrow, Player, Spot, TableView } from "./protocol.js" */

/** @typedef {PastThrow & Partial<LastThrow>} Throw Only a throw that this page saw has a call and results */

/**
 * What a command of one type says, besides what every command does.
 * @template {Command["type"]} Type
 * @typedef {Omit<Command & {type: Type}, "type" | "id" | "roll">} KeysOf
 */

/**
 * An unanswered command.
 * @typedef {object} Pending
 * @property {Command} command
 * @property {number} [stake] What it would leave on its spot
 * @property {boolean} delayed Whether it had to wait for a connection
 */

/**
 * @typedef {object} State
 * @property {Layout} layout
 * @property {Record<string, Spot>} spots
 * @property {Link} link
 * @property {string} goodbye Why the server is closing the socket for good
 * @property {number} roll The coming throw
 * @property {number} point
 * @property {number | null} shooter
 * @property {Me | null} me
 * @property {boolean} host
 * @property {TableView | null} table Null until the first snapshot
 * @property {number} tableAt When `table` arrived, which is when its clocks were read
 * @property {Throw[]} history
 * @property {number[]} counts Throws of each total from 2 to 12
 * @property {ChatLine[]} chat
 * @property {LogLine[]} log
 * @property {Record<string, string>} whyNot Why I may not sit down, or as the host give a command
 * @property {Record<string, Record<string, Offer>>} offers The last answer to each `ask`, by `offersKey`
 * @property {Pending[]} pending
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
 * @property {Partial<Pending> & {code: string, message: string}} refused
 * @property {LogLine[]} news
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
 * @property {{chip: number, inspecting: boolean, compact: boolean, size: string, more: boolean, guiding: boolean, drill?: import("./drill.js").Coached}} ui
 * @property {(cents: number) => string} money
 * @property {(cents: number) => string} signed
 * @property {import("./views/messages.js").Messages} messages
 * @property {(panel: (context: Context) => Panel) => void} open
 * @property {() => void} close
 * @property {() => void} draw
 */

/** @typedef {{label: string, detail: string, live: boolean, pressed?: boolean, act?: () => unknown}} Move What the big button says and does */

/** @typedef {{title: string, body: (Node | false | null)[], draw?: () => void, docked?: boolean, focus?: HTMLElement}} Panel */

export {};
