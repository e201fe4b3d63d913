// A win: cards leap off the foundations, one after another, and bounce away across the table.

import { faceOf, isCalm } from "./motion.js";
import { all, board, cardsIn } from "./piles.js";

const CARDS = 40;
const PACE = 90;
const FLIGHT = 2400;
const BOUNCES = [0.55, 0.28, 0.12]; // each one's height, as a share of the fall

export function celebrate() {
  if (isCalm()) return;
  const filled = (/** @type {string} */ piles) =>
    all(board(), piles).filter((pile) => pile.querySelector("[data-card]"));
  const foundations = filled("[data-role=foundation]");
  const piles = foundations.length ? foundations : filled(".pile");
  // The last cards are still on their way up.
  const flights = board().getAnimations({ subtree: true });
  const wait = Math.max(
    0,
    ...flights.map(({ effect }) => Number(effect?.getComputedTiming().endTime)),
  );
  for (let n = 0; n < CARDS && piles.length; n++) {
    const pile = piles[n % piles.length];
    const cards = cardsIn(pile).filter((card) => card.dataset.card);
    leap(
      cards[cards.length - 1 - (Math.floor(n / piles.length) % cards.length)],
      pile,
      wait + n * PACE,
    );
  }
  // The result waits until the cards are up, and the first few have leapt.
  const timing = { duration: 300, delay: wait + 5 * PACE };
  board()
    .querySelector(".verdict")
    ?.animate(
      { opacity: [0, 1], visibility: ["hidden", "visible"] },
      { ...timing, fill: "backwards" },
    );
}

/**
 * @param {HTMLElement} original
 * @param {HTMLElement} pile
 * @param {number} delay
 */
function leap(original, pile, delay) {
  const { left, top } = pile.getBoundingClientRect();
  const width = Math.max(pile.offsetWidth, 56);
  const card = Object.assign(document.createElement("span"), {
    className: "card confetti",
    ariaHidden: "true",
  });
  const style = getComputedStyle(original);
  for (const name of ["color", "--classic-face", "--large-face"]) {
    card.style.setProperty(name, style.getPropertyValue(name));
  }
  card.style.setProperty("--w", `${width}px`);
  card.style.opacity = "0";
  card.append(faceOf(`${original.dataset.card}`));
  document.body.append(card);

  const floor = innerHeight - width * 1.4;
  const heights = [
    top,
    floor,
    ...BOUNCES.flatMap((share) => [floor - (floor - top) * share, floor]),
  ];
  const end = Math.random() < 0.5 ? -width * 1.2 : innerWidth + width * 0.2;
  const timing = { duration: FLIGHT * (0.7 + Math.random() * 0.6), delay };
  const falling = heights.map((y, n) => ({
    transform: `translateY(${y}px)`,
    easing: n % 2 ? "ease-out" : "ease-in",
  }));
  card.animate(falling, timing);
  card.animate({ translate: [`${left}px`, `${end}px`], opacity: [1, 1] }, timing).onfinish = () =>
    card.remove();
}
