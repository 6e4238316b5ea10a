/** The strategies that someone has built, kept in their browser alone. */

/** @typedef {{title: string, source: string}} Own */

const KEY = "craps.lab.strategies";
const MOST = 20;

/** @returns {Own[]} */
export function shelved() {
  try {
    /** @type {Own[]} */
    const saved = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return saved.filter((own) => typeof own.title === "string" && typeof own.source === "string");
  } catch {
    return [];
  }
}

/**
 * Replaces any of the same title.
 * @param {Own} own
 */
export function shelve({ title, source }) {
  save([{ title, source }, ...shelved().filter((other) => other.title !== title)].slice(0, MOST));
}

/** @param {Own} own */
export function unshelve({ source }) {
  save(shelved().filter((other) => other.source !== source));
}

/** @param {Own[]} all */
function save(all) {
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    // Storage is off or full. The strategy still lives in the page's address.
  }
}
