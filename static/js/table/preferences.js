/** What this browser remembers. Storage can be blocked or full, and the table plays on without it. */

const DEFAULTS = { sound: false, hints: true, chat: true, keys: true, newcomer: true };
const KEY = "craps:preferences";

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @returns {any}
 */
export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @param {unknown} value
 */
export function remember(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    // The value then lasts as long as the page.
  }
}

export class Preferences {
  /** @type {typeof DEFAULTS} */
  #values = { ...DEFAULTS, ...recall("localStorage", KEY) };
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {keyof typeof DEFAULTS} name */
  get(name) {
    return Boolean(this.#values[name]);
  }

  /**
   * @param {keyof typeof DEFAULTS} name
   * @param {boolean} on
   */
  set(name, on) {
    this.#values[name] = on;
    remember("localStorage", KEY, { ...recall("localStorage", KEY), [name]: on });
    this.#onChange();
  }
}
