/** What a room's test found, and its likely cause, in the same words on both screens. */

import { el } from "../shared/dom.js";

/** @typedef {{socket?: boolean, cookies?: boolean, local?: boolean}} Report */

export const NO_SOCKET =
  "Pages load, but the live connection is blocked. The likely cause is a web filter, a proxy or a VPN that doesn’t pass WebSockets. Turn off any VPN, ask for this address to be let through, or use a hotspot.";
const NO_COOKIES =
  "Cookies are blocked, so the class would forget this student. Allow cookies, or open the link in the phone’s own browser and not in a scanner app.";

/**
 * @param {string} tone
 * @param {string} text
 */
export function notice(tone, text) {
  return el("p", { class: `notice ${tone}` }, text);
}

/**
 * @param {string} who
 * @param {Report} report
 */
export function findings(who, { socket, cookies }) {
  if (socket === undefined) {
    const cause = "If this doesn’t change, its browser is too old or has JavaScript turned off.";
    return [notice("", `${who} loaded the page, and is testing the rest. ${cause}`)];
  }
  const faults = [!socket && NO_SOCKET, !cookies && NO_COOKIES].filter(Boolean);
  if (faults.length) return faults.map((fault) => notice("error", `${who}: ${fault}`));
  return [notice("success", `${who} is ready: pages, cookies and the live connection all work.`)];
}
