/** From what people type to the text of a strategy file. Only the server judges the values. */

/** @param {import("./strategy-api.js").StrategyData} data */
export function writeToml({ bet, ...top }) {
  return [lines(top), ...bet.map((each) => `[[bet]]\n${lines(each)}`)].join("\n");
}

/** @param {Record<string, unknown>} table */
function lines(table) {
  const given = Object.entries(table).filter(([, value]) => value !== undefined);
  return given.map(([key, value]) => `${key} = ${written(value)}\n`).join("");
}

/**
 * JSON spells text, numbers and booleans as TOML does.
 * @param {unknown} value
 * @returns {string}
 */
function written(value) {
  return Array.isArray(value) ? `[${value.map(written).join(", ")}]` : JSON.stringify(value);
}

/**
 * "2", "0.5", "1,000" or "2 units". Anything else stays text, for the server to refuse in words.
 * @param {string} typed
 */
export function readNumber(typed) {
  const text = typed.trim().replace(/\s*(units?|u)$/i, "");
  if (/^[1-9]\d{0,2}([, ]\d{3})+$/.test(text)) return Number(text.replace(/[, ]/g, ""));
  return /^((0|[1-9]\d{0,14})(\.\d{0,2})?|\.\d{1,2})$/.test(text) ? Number(text) : typed.trim();
}

/**
 * "1, 3, 2, 6", "1 3 2 6" or "1-3-2-6".
 * @param {string} typed
 */
export function readNumbers(typed) {
  const parts = typed.replace(/(\d)\s*[-–]\s*(?=\d)/g, "$1 ").split(/[\s,;[\]]+/);
  return parts.filter(Boolean).map(readNumber);
}
