/** Cents as people read them. A point is 100 cents. */

/** @typedef {"dollars" | "points"} Unit */

const WHOLE = new Intl.NumberFormat("en-US");
const FRACTIONAL = new Intl.NumberFormat("en-US", { minimumFractionDigits: 2 });

/**
 * "$1,000", "−$7.50" or "12 pts".
 * @param {number} cents
 * @param {Unit} [unit]
 */
export function money(cents, unit = "dollars") {
  const size = Math.abs(cents);
  const digits = (size % 100 === 0 ? WHOLE : FRACTIONAL).format(size / 100);
  const sign = cents < 0 ? "−" : "";
  return unit === "points"
    ? `${sign}${digits} ${size === 100 ? "pt" : "pts"}`
    : `${sign}$${digits}`;
}

/**
 * A gain or a loss: "+$14", "−$5" or "$0".
 * @param {number} cents
 * @param {Unit} [unit]
 */
export function signedMoney(cents, unit = "dollars") {
  return (cents > 0 ? "+" : "") + money(cents, unit);
}
