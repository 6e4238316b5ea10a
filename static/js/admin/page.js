/** Every admin page: times in the reader's own zone, and the current tab in view. */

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
