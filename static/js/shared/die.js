import { el } from "./dom.js";

/** The cells of a three-by-three grid that hold a pip, for each face. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * One face of a die, as large as the text around it.
 * @param {number} face
 */
export function die(face) {
  const cells = Array.from({ length: 9 }, (_, cell) =>
    el("span", { class: PIPS[face]?.includes(cell) && "pip" }),
  );
  return el("span", { class: "die", role: "img", "aria-label": String(face) }, cells);
}
