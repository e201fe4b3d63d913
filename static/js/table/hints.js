// Marks the card and the place of the move in data-hint. The words come from the server.

import { board, cardsIn, pileAt } from "../board/piles.js";
import { table } from "./moves.js";

function mark() {
  const hint = board().dataset.hint;
  if (!hint) return;
  const [, source, target, count = 1] = hint.match(/^(\w+)-(t\d|f|o)(?:x(\d+))?$/) ?? [];
  if (!source) return board().querySelector(`.tap[value=${hint}]`)?.classList.add("hinted");
  const card = source.startsWith("f")
    ? board().querySelector(`button.card[value=${source}]`)
    : cardsIn(pileAt(source)).at(-count);
  card?.classList.add("hinted");
  // Where every foundation is offered alike, the words say which is meant.
  const offered = card?.dataset.to?.split(" ").filter((key) => key.startsWith(target)) ?? [];
  for (const pile of offered.map(pileAt)) {
    (cardsIn(pile).at(-1) ?? pile.querySelector(".slot")).classList.add("hinted");
  }
}

table.addEventListener("redrawn", mark);
mark();
