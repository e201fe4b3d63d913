// Tells a screen reader of rivals' points, which are in no log, and starts its player at the cards.

import { all, board, cardsIn, stockOf } from "../board/piles.js";
import { announce } from "../board/telling.js";
import { filled, nameOf } from "../klondike/piles.js";
import { words } from "../site/words.js";
import { table } from "../table/showing.js";

/** @type {Set<string>} */
const told = new Set();

function newPoints() {
  const points = all(board(), "[data-role=foundation]").flatMap((pile) =>
    cardsIn(pile).map(({ dataset }, at) => `${pile.dataset.by?.split(" ")[at]} ${dataset.card}`),
  );
  return points.filter((point) => !told.has(point) && told.add(point));
}

function tellPoints() {
  for (const [seat, code] of newPoints().map((point) => point.split(" "))) {
    const player = board().querySelector(`.rival[data-sits="${seat}"] bdi`)?.textContent;
    if (player) announce(filled(words("scored"), { card: nameOf(code), player }));
  }
}

function goToTheCards() {
  if (document.activeElement !== document.body || board().dataset.turn !== "you") return;
  const [draw] = all(stockOf("near") ?? board(), ".tap");
  draw?.focus({ preventScroll: true, focusVisible: false });
}

newPoints();
goToTheCards();
table.addEventListener("redrawn", tellPoints);
table.addEventListener("news", (event) => {
  if (!(/** @type {CustomEvent} */ (event).detail.old.querySelector(".felt"))) goToTheCards();
});
