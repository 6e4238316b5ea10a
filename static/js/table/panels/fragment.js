/** Pages of this site shown in the sheet: the invitation and the standings. */

import { el, fill } from "../../shared/dom.js";
import { enableCopying } from "../../site/copy.js";

/** @import { Context, Panel } from "../types.js" */

/**
 * @param {string} title
 * @param {string} page The last part of the page's address
 * @returns {(context: Context) => Panel}
 */
const fragmentPanel = (title, page) => (context) => {
  const body = el("div", {}, el("p", { class: "muted" }, "Loading…"));
  const load = async () => {
    const response = await fetch(`/t/${context.state.layout.code}/${page}/?fragment=1`);
    if (!response.ok) throw new Error(response.statusText);
    // The server's own template, which escapes what players typed.
    body.innerHTML = await response.text();
    enableCopying(body);
  };
  load().catch(() =>
    fill(
      body,
      el("p", { class: "notice error" }, "This couldn’t be loaded. Close it and try again."),
    ),
  );
  return { title, body: [body] };
};

export const invitePanel = fragmentPanel("Invite friends", "invite");
export const standingsPanel = fragmentPanel("Standings", "standings");
