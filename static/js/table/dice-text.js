/** Reads the dice that a player types for a practice table. */

const MOST_THROWS = 100;
const BETWEEN_FACES = /\band\b|[\s\-–—+&/x:.()[\]]/gi;
/** Two lone faces with a comma between them, as in "3,4 6,6" or "(3, 4)", but not within a longer list. */
const COMMA_PAIR = /(^|[;\n([]|\d )\s*(\d)\s*,\s*(\d)(?=\s*($|[;\n)\]])| \d,)/g;

/**
 * Reads "3-4, 6 6; 52" as three throws. A total is refused: 8 could be 4-4 or 6-2.
 * @param {string} text
 * @returns {{dice: number[][]} | {problem: string}}
 */
export function readDice(text) {
  const dice = [];
  let dashed = text.normalize("NFKC");
  // Each pass may uncover the pair next to the one that it joined.
  for (let before = ""; before !== dashed; ) {
    before = dashed;
    dashed = dashed.replace(COMMA_PAIR, "$1$2-$3");
  }
  for (const part of dashed.split(/[,;\n]/).map((piece) => piece.trim())) {
    const faces = part.replace(BETWEEN_FACES, "");
    if (/(^|\D)1[12](\D|$)/.test(part)) {
      return { problem: `“${part}” could be a total. Put a dash between faces, as in 5-6 or 1-1.` };
    }
    if (!/^([1-6]{2})*$/.test(faces)) {
      return { problem: `“${part}” isn’t a throw. Give both faces, from 1 to 6, as in 3-4.` };
    }
    dice.push(...(faces.match(/../g) ?? []).map((pair) => [...pair].map(Number)));
  }
  if (dice.length === 0) return { problem: "Type at least one throw, such as 3-4." };
  return dice.length > MOST_THROWS
    ? { problem: `At most ${MOST_THROWS} throws can be set at once.` }
    : { dice };
}
