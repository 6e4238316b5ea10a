/** Reads the dice that a player types for a practice table. */

const MOST_THROWS = 100;

/**
 * Reads "3-4, 6 6; 52" as three throws. A lone total is refused: 8 could be 4-4 or 6-2.
 * @param {string} text
 * @returns {{dice: number[][]} | {problem: string}}
 */
export function readDice(text) {
  /** @type {number[]} */
  const dice = [];
  for (const part of text
    .normalize("NFKC")
    .split(/[,;\n]/)
    .map((piece) => piece.trim())) {
    const faces = [...part.replace(/\band\b|[\s\-–—+&/x:.()[\]]/gi, "")];
    if (faces.some((face) => !"123456".includes(face))) {
      return {
        problem: `“${part}” isn't a throw. Give both faces, each from 1 to 6, such as 3-4.`,
      };
    }
    if (/(^|\D)1[12](\D|$)/.test(part)) {
      return {
        problem: `“${part}” could be a total or two faces. Put a dash between the faces, such as 5-6 or 1-1.`,
      };
    }
    // "3,4" alone is one throw, but in "4, 6, 5-5" the lone numbers are more likely totals.
    if (faces.length % 2 === 1 && !/^\W*\d\s*,\s*\d\W*$/.test(text)) {
      return { problem: `“${part}” leaves a die out. Give both faces of each throw, such as 3-4.` };
    }
    dice.push(...faces.map(Number));
  }
  if (dice.length === 0) return { problem: "Type at least one throw, such as 3-4." };
  if (dice.length > 2 * MOST_THROWS)
    return { problem: `At most ${MOST_THROWS} throws can be set at once.` };
  return {
    dice: Array.from({ length: dice.length / 2 }, (_, index) =>
      dice.slice(2 * index, 2 * index + 2),
    ),
  };
}
