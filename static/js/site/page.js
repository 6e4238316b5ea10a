/** What scripts add to the site's pages. Each of them works without. */

import { enableCopying } from "./copy.js";
import { keepLobbyFresh } from "./lobby.js";

const SECOND_TAP_MS = 3000;

/** A double tap must not open two tables. */
function sendFormsOnce() {
  let sentAt = -SECOND_TAP_MS;
  document.addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement) || event.target.method !== "post") return;
    if (event.timeStamp - sentAt < SECOND_TAP_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
  window.addEventListener("pageshow", () => {
    sentAt = -SECOND_TAP_MS;
  });
}

function showLocalTimes() {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time"))
    time.textContent = format.format(new Date(time.dateTime));
}

sendFormsOnce();
showLocalTimes();
enableCopying(document);

const firstError = document.querySelector("[aria-invalid=true]");
if (firstError instanceof HTMLElement) firstError.focus();

const lobby = document.querySelector("[data-lobby]");
if (lobby instanceof HTMLElement) keepLobbyFresh(lobby);
