/** What this viewer knows of the table. Frames go in, state and events come out; there is no DOM or timer here. */

import { hasEnded } from "./selectors.js";

/** @import { Command, Frame, Layout, Link, Me, State, StoreEvents, Throw } from "./types.js" */

const KEPT_THROWS = 200;
const KEPT_LINES = 100;

export class Store {
  /** @type {Map<string, ((detail: any) => void)[]>} */
  #listeners = new Map();
  /** The throw in the air, then every frame that would give its result away. @type {Frame[]} */
  #held = [];
  /** Frames that came ahead of their throw. @type {Frame[]} */
  #early = [];
  #tableSeq = -1;
  #meSeq = -1;

  /** @param {Layout} layout */
  constructor(layout) {
    /** @type {State} */
    this.state = {
      layout,
      spots: {},
      link: "connecting",
      roll: 1,
      point: 0,
      shooter: null,
      me: null,
      host: false,
      table: null,
      tableAt: 0,
      history: [],
      counts: {},
      chat: [],
      pending: [],
      rolling: false,
      witnessed: {},
    };
    this.setLayout(layout);
  }

  /**
   * @template {keyof StoreEvents} Name
   * @param {Name} name
   * @param {(detail: StoreEvents[Name]) => void} listener
   */
  on(name, listener) {
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
  }

  /** @param {Layout} layout */
  setLayout(layout) {
    this.state.layout = layout;
    this.state.spots = Object.fromEntries(layout.spots.map((spot) => [spot.spot, spot]));
    this.#emit("change");
  }

  /** @param {Link} link */
  setLink(link) {
    this.state.link = link;
    if (hasEnded(this.state)) this.#forgetPlayers();
    this.#emit("change");
  }

  /** No frame will correct the chips and bankrolls again, and the next person at this screen mustn't see them. */
  #forgetPlayers() {
    const { state } = this;
    this.#held = [];
    this.#early = [];
    Object.assign(state, { me: null, host: false, pending: [], rolling: false, history: [] });
    if (state.table) state.table = { ...state.table, players: [], crowd: {} };
  }

  /**
   * Shows a command as pending. The stake is a total, so a snapshot that already holds the bet can't double it.
   * @param {Command} command
   * @param {number} [stake]
   */
  sent(command, stake) {
    this.state.pending.push({ command, stake });
    this.#emit("change");
  }

  /**
   * @param {Frame} frame
   * @param {number} [at] When it arrived, in milliseconds
   */
  receive(frame, at = 0) {
    if (frame.table) this.#witness(frame.roll).commitment ??= frame.table.commitment;
    const flying = this.#held[0];
    if (flying && frame.type === "throw" && frame.roll > flying.roll) this.land();
    if (this.state.rolling && !["chat", "refused"].includes(frame.type))
      this.#held.push({ ...frame, at });
    else this.#apply({ ...frame, at });
    if (frame.type !== "heartbeat") this.#emit("change");
  }

  /** The dice have come to rest: only now do the chips and the bankroll move. */
  land() {
    const { state } = this;
    const [frame, ...later] = this.#held.splice(0);
    if (!frame) return;
    const before = state.table?.players ?? [];
    const thrown = /** @type {Throw} */ (/** @type {unknown} */ (frame));
    const total = thrown.dice[0] + thrown.dice[1];
    Object.assign(state, {
      rolling: false,
      roll: frame.roll + 1,
      point: frame.point,
      shooter: frame.shooter,
    });
    state.history = [...state.history, thrown].slice(-KEPT_THROWS);
    state.counts[total] = (state.counts[total] ?? 0) + 1;
    delete state.witnessed[frame.roll - KEPT_THROWS];
    this.#tableSeq = frame.seq;
    this.#takeMe(frame);
    for (const next of [...this.#early.splice(0), ...later]) this.#apply(next);
    this.#emit("change");
    this.#emit("landed", { thrown, before });
  }

  /** @param {Frame} frame */
  #apply(frame) {
    switch (frame.type) {
      case "snapshot":
        return this.#reset(frame);
      case "throw":
        return this.#takeThrow(frame);
      case "table":
        return this.#takeTable(frame);
      case "me":
        return this.#takeMe(frame);
      case "ack":
        return this.#takeAck(frame);
      case "refused":
        return this.#emit("refused", { command: this.#settle(frame.id), message: frame.message });
      case "chat":
        return this.#takeChat(frame);
      case "heartbeat":
        return this.#early.length > 0 ? this.#emit("stale") : undefined;
      default:
        return undefined;
    }
  }

  /** @param {Frame} frame */
  #reset(frame) {
    const { roll, point, shooter, me, host, table, counts, chat } = frame;
    // A snapshot has results for the last throw only, so keep the entries that this page saw.
    const seen = new Map(this.state.history.map((thrown) => [thrown.roll, thrown]));
    const history = frame.history.map((/** @type {Throw} */ thrown) => ({
      ...seen.get(thrown.roll),
      ...thrown,
      ...(thrown.roll === roll - 1 ? frame.last : null),
    }));
    Object.assign(this.state, {
      roll,
      point,
      shooter,
      me,
      host,
      table,
      history,
      chat,
      tableAt: frame.at,
    });
    this.state.counts = { ...counts };
    this.#tableSeq = this.#meSeq = frame.seq;
    for (const { id } of this.#early.splice(0)) this.#settle(id);
    this.#emit("snapshot");
  }

  /** @param {Frame} frame */
  #takeThrow(frame) {
    if (frame.roll > this.state.roll) this.#emit("stale");
    if (frame.roll !== this.state.roll) return;
    this.state.rolling = true;
    this.#held = [frame];
    this.#emit("tumble", /** @type {Throw} */ (/** @type {unknown} */ (frame)));
  }

  /** @param {Frame} frame */
  #takeTable(frame) {
    if (frame.roll > this.state.roll + 1) this.#emit("stale");
    else if (frame.roll > this.state.roll) this.#early.push(frame);
    else if (frame.roll === this.state.roll && frame.seq >= this.#tableSeq) {
      this.#tableSeq = frame.seq;
      Object.assign(this.state, {
        point: frame.point,
        shooter: frame.shooter,
        table: frame.table,
        tableAt: frame.at,
      });
    }
  }

  /** @param {Frame} frame */
  #takeAck(frame) {
    const command = this.state.pending.find((entry) => entry.command.id === frame.id)?.command;
    const throws = command?.type === "throw";
    if (command?.type === "throw") this.#witness(command.roll).seed = command.seed;
    // This answer holds the throw's outcome, so it waits for the dice like everything else.
    if (throws && command.roll === this.state.roll) this.#early.push(frame);
    else {
      this.#settle(frame.id);
      this.#takeMe(frame);
      if (command) this.#emit("accepted", command);
    }
  }

  /** @param {Frame} frame */
  #takeMe(frame) {
    const old = this.state.me;
    /** @type {Me | null} */
    const given = frame.me;
    const newer = frame.seq >= this.#meSeq ? given : old;
    this.#meSeq = Math.max(this.#meSeq, frame.seq);
    if (!newer || !old || !given) this.state.me = newer;
    else {
      const { bankroll, version } = given.version >= old.version ? given : old;
      this.state.me = { ...newer, bankroll, version };
    }
  }

  /** @param {Frame} frame */
  #takeChat({ line }) {
    if (this.state.chat.some(({ id }) => id === line.id)) return;
    this.state.chat = [...this.state.chat, line].slice(-KEPT_LINES);
    this.#emit("chat", line);
  }

  /** @param {string} id */
  #settle(id) {
    const command = this.state.pending.find((entry) => entry.command.id === id)?.command;
    this.state.pending = this.state.pending.filter((entry) => entry.command.id !== id);
    return command;
  }

  /** @param {number} roll */
  #witness(roll) {
    this.state.witnessed[roll] ??= {};
    return this.state.witnessed[roll];
  }

  /**
   * @template {keyof StoreEvents} Name
   * @param {Name} name
   * @param {StoreEvents[Name]} [detail]
   */
  #emit(name, detail) {
    for (const listener of this.#listeners.get(name) ?? []) listener(detail);
  }
}
