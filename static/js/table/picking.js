// Pick a card, then a place. Which piles to offer for a card comes from the server, in data-to.

import { announce, board, keyOf, pileAt, placeOf, runAt } from "../board/piles.js";
import { moveCards, press, table } from "./moves.js";

const DOUBLE_TAP = 450;
let picked = null;
let pickedAt = 0;

export const holding = () => picked;
const offersFor = (card) => (card.dataset.to ?? "").split(" ").filter(Boolean);
// Where finding plays is part of the game, every pile is offered and none is singled out.
const pointsOut = () => Boolean(board().querySelector("[data-points-out-plays]"));

export function pick(card) {
  picked = card && placeOf(card);
  pickedAt = performance.now();
  paint();
}

function paint() {
  const card = picked && runAt(picked)[0];
  if (!card?.matches("button")) picked = null;
  const offers = picked ? offersFor(card) : [];
  for (const each of board().querySelectorAll("button.card")) {
    each.ariaPressed = String(Boolean(picked) && each === card);
    each.tabIndex = each.nextSibling ? -1 : 0; // one tab stop a pile; arrows go into it
  }
  for (const pile of board().querySelectorAll(".pile")) {
    const offered = offers.includes(keyOf(pile));
    pile.classList.toggle("offered", offered);
    pile.classList.toggle("lit", offered && pointsOut());
    pile.querySelector(".place").hidden = !offered;
  }
}

// Puts the picked cards on a pile, offered or not: a refusal is how the server teaches.
export function put(pile, from) {
  const place = picked;
  const card = runAt(place)[0];
  const name = pile.dataset.pile;
  const discard = name === "w" && place.key === "h" && pile.querySelector(".tap");
  pick(null);
  if (!card || keyOf(pile) === place.key) return false;
  if (discard) press(discard);
  else if (name === "f") moveCards(place, pileAt(foundationFor(card)) ?? pile, from);
  else if (/^(t\d|o)$/.test(name)) moveCards(place, pile, from);
  else return false;
  return !discard;
}

const foundationFor = (card) => pointsOut() && offersFor(card).find((key) => key.startsWith("f"));

export function tap(pile, card) {
  const held = picked && runAt(picked)[0];
  const movable = card?.matches("button") ? card : null;
  if (!held) return pick(movable);
  if (card === held && performance.now() - pickedAt < DOUBLE_TAP) {
    const obvious = pointsOut() && offersFor(held)[0];
    return obvious ? put(pileAt(obvious)) : null;
  }
  if (keyOf(pile) === picked.key) return pick(card === held ? null : movable);
  // A card with plays of its own, on a pile that won't take the picked one, is a change of mind.
  const offered = offersFor(held).includes(keyOf(pile));
  const mindChanged = !offered && movable && (offersFor(movable).length || /^[hw]$/.test(keyOf(pile)));
  return mindChanged ? pick(movable) : put(pile);
}

table.addEventListener("click", (event) => {
  const button = event.target.closest("button[form=play]:not(.place)");
  const pile = event.target.closest(".pile");
  if (!button && !pile) return picked && pick(null);
  event.preventDefault();
  if (button) {
    pick(null);
    return press(button);
  }
  tap(pile, event.target.closest(".card"));
  if (picked && !event.detail) announce("Picked up. Now choose where it goes.");
});

table.addEventListener("redrawn", paint);
pick(board().querySelector("[aria-pressed=true]"));
