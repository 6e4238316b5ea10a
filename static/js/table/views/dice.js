/** Two cubes that tumble onto the server's result. When they rest, the store lets the chips move. */

import { die } from "../../shared/die.js";
import { el, fill, find, setAttributes } from "../../shared/dom.js";
import { offsetOf, wantsStillness } from "./parts.js";

const TUMBLE_MS = 950;
/** The dice lie on the cloth for a moment before the stick draws them in. */
const ROUND_TRIP_MS = 2000;
const STILL_MS = 150;
/** The turn about x and y, in degrees, that brings each face to the front. */
const TURNS = [
  [0, 0],
  [0, 0],
  [-90, 0],
  [0, -90],
  [0, 90],
  [90, 0],
  [0, 180],
];

/**
 * @param {number} face
 * @param {number} tilt
 * @param {number} [spins] Whole turns still to go
 */
function showing(face, tilt, spins = 0) {
  const [x = 0, y = 0] = TURNS[face] ?? [];
  return `rotateX(14deg) rotateY(-12deg) rotateZ(${tilt + spins * 120}deg) rotateX(${x + spins * 360}deg) rotateY(${y + spins * 270}deg)`;
}

/** @param {import("../types.js").Context} context */
export function diceView({ root, store, state, signal }) {
  const tray = find(root, ".dice-tray");
  const dice = [-7, 9].map((tilt) => {
    const cube = el("span", { class: "cube" }, [1, 2, 3, 4, 5, 6].map(die));
    return { tilt, cube, body: el("span", { class: "thrown-die", "aria-hidden": true }, cube) };
  });
  fill(
    tray,
    dice.map(({ body }) => body),
  );
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  signal.addEventListener("abort", () => clearTimeout(timer));

  /** @param {number[]} faces */
  const turnTo = (faces) => {
    for (const [index, { cube, tilt }] of dice.entries())
      cube.style.transform = showing(faces[index] ?? 1, tilt);
  };

  /** @param {number[]} faces */
  function fly(faces) {
    const cloth = find(root, ".main-bets");
    const { width, height } = cloth.getBoundingClientRect();
    const middle = offsetOf(cloth, tray);
    const rest = TUMBLE_MS / ROUND_TRIP_MS;
    for (const [index, { body, cube, tilt }] of dice.entries()) {
      const side = index * 2 - 1;
      const scatter = Math.random() * 0.08;
      const at = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ size) =>
        `translate(${middle.x + x * width + side * body.offsetWidth * 0.4}px, ${middle.y + y * height}px) scale(${size})`;
      const resting = at(side * scatter * 0.4, scatter - 0.02, 1.5);
      body.animate(
        [
          { transform: at(0.42, 0.5 + side * 0.05, 2.6), easing: "ease-in" },
          { transform: at(-0.02, 0.08 + side * 0.08, 1.5), offset: rest * 0.25 },
          { transform: at(-0.4, -0.22 + side * 0.12, 1.9), offset: rest * 0.48 },
          {
            transform: at(-0.17, -0.08 + side * 0.06, 1.5),
            offset: rest * 0.7,
            easing: "ease-out",
          },
          { transform: resting, offset: rest },
          { transform: resting, offset: 0.8, easing: "ease-in-out" },
          { transform: "none" },
        ],
        ROUND_TRIP_MS,
      );
      const face = faces[index] ?? 1;
      const transform = [showing(face, tilt, 2 + index), showing(face, tilt)];
      cube.animate({ transform }, { duration: TUMBLE_MS, easing: "cubic-bezier(.2,.45,.45,1)" });
    }
  }

  store.on("tumble", (thrown) => {
    const still = wantsStillness() || document.hidden;
    if (!still) {
      turnTo(thrown.dice);
      fly(thrown.dice);
    }
    clearTimeout(timer);
    timer = setTimeout(() => store.land(), still ? STILL_MS : TUMBLE_MS);
  });

  return () => {
    if (state.rolling) return;
    const faces = state.history.at(-1)?.dice;
    turnTo(faces ?? [5, 2]);
    setAttributes(tray, {
      "aria-label": faces ? `Last throw: ${faces.join(" and ")}` : "No throw yet",
    });
  };
}
