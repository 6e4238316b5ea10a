/** Every admin page: times in the reader's own zone, the current tab in view, no form sent twice. */

const DOUBLE_CLICK_MS = 1000;
const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

for (const time of document.querySelectorAll("time")) {
  time.title = time.textContent ?? "";
  time.textContent = format.format(new Date(time.dateTime));
}

for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  const row = tab.parentElement;
  if (!row) continue;
  const hidden = tab.getBoundingClientRect().right - row.getBoundingClientRect().right;
  if (hidden > 0) row.scrollLeft = hidden + row.clientWidth / 4;
}

// A double click must not open two tables, or seat two bots.
let sentAt = Number.NEGATIVE_INFINITY;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
