/** Recorded throws, pasted or uploaded. The server says how it reads them before any run. */

import { find } from "../shared/dom.js";
import { changed } from "./links.js";

const KEY = "craps.lab.dice";
const LONGEST_IN_A_LINK = 8000;
/** Stands in a link for dice that are too long for one, and are kept in this tab. */
const IN_THIS_TAB = "(in the tab that they were given to)";
const MOST_BYTES = 1024 * 1024 + 1; // enough for the server to see that a file is too long
const PAUSE_MS = 400;

/** @param {string} text */
export function diceForLink(text) {
  if (text.length <= LONGEST_IN_A_LINK) return text;
  try {
    sessionStorage.setItem(KEY, text);
  } catch {
    // Storage is off or full, so a reload asks for them again.
  }
  return IN_THIS_TAB;
}

/** @param {URLSearchParams} settings */
export const holdsItsDice = (settings) => settings.get("dice") !== IN_THIS_TAB;

/** @param {URLSearchParams} settings */
export function withKeptDice(settings) {
  return holdsItsDice(settings)
    ? settings
    : changed(settings, { dice: [sessionStorage.getItem(KEY) ?? ""] });
}

/**
 * @param {HTMLElement} group
 * @param {() => void} edited
 */
export function mountMyDice(group, edited) {
  const [text, columns, upload] = ["[name=dice]", "[name=columns]", "[type=file]"].map(
    (selector) => /** @type {HTMLInputElement} */ (find(group, selector)),
  );
  const reading = find(group, "[data-reading]");
  /** @type {Blob | undefined} A file that can't be read until its columns are named. */
  let waiting;
  let [timer, asked] = [0, 0];

  async function read() {
    const mine = ++asked;
    const body = waiting ?? text.value;
    if (waiting) [reading.textContent, reading.className] = ["Reading…", "help"];
    const query = new URLSearchParams({ columns: columns.value });
    /** @type {{words?: string, message?: string, throws?: string, ambiguous?: boolean}} */
    const answer = !body
      ? { words: "" }
      : await fetch(`${group.dataset.read}?${query}`, { method: "POST", body })
          .then((response) => response.json())
          .catch(() => ({ words: "The server could not be reached to read the dice." }));
    if (mine !== asked) return;
    reading.textContent = answer.words ?? answer.message ?? "";
    reading.className = answer.throws ? "help" : "error";
    if (waiting && answer.throws) {
      [waiting, text.value, columns.value] = [undefined, answer.throws, ""];
      edited();
    }
    columns.closest(".field")?.toggleAttribute("hidden", !answer.ambiguous && !columns.value);
  }

  function readSoon() {
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE_MS);
  }

  text.addEventListener("input", () => {
    waiting = undefined;
    readSoon();
  });
  columns.addEventListener("input", readSoon);
  upload.addEventListener("change", () => {
    waiting = upload.files?.[0]?.slice(0, MOST_BYTES);
    upload.value = "";
    columns.value = "";
    read();
  });
  read();
}
