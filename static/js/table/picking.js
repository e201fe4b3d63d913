// Pick a card, then a place. The piles to offer for a card, and the moves, come from the server.

import { all, announce, board, keyOf, offersFor, pileOf, placeOf, runAt } from "../board/piles.js";
import { moveCards, press, table } from "./moves.js";

const DOUBLE_TAP = 450;

/** @type {import("../board/piles.js").Place | null} */
let picked = null;
let pickedAt = 0;

export const holding = () => picked;
const held = () => (picked ? runAt(picked).at(0) : undefined);
// Where finding plays is part of the game, every pile is offered and none is singled out.
const pointsOut = () => Boolean(board().querySelector("[data-points-out-plays]"));

/** @param {HTMLElement | null | undefined} card */
export function pick(card) {
  picked = card ? placeOf(card) : null;
  pickedAt = performance.now();
  paint();
}

function paint() {
  if (!held()?.matches("button")) picked = null;
  const card = held();
  const offered = card ? offersFor(card).map(({ pile }) => pile) : [];
  for (const each of all(board(), "button.card")) {
    each.ariaPressed = String(each === card);
    each.tabIndex = each.nextSibling ? -1 : 0; // one tab stop a pile; arrows go into it
  }
  for (const pile of all(board(), ".pile")) {
    pile.classList.toggle("offered", offered.includes(pile));
    pile.classList.toggle("lit", offered.includes(pile) && pointsOut());
    all(pile, ".place")[0].hidden = !offered.includes(pile);
  }
}

/**
 * Puts the picked cards on a pile, offered or not: a refusal is how the server teaches.
 * Returns whether they are on their way there.
 * @param {HTMLElement} pile
 * @param {Map<Element, DOMRect>} [from] where they were dropped
 */
export function put(pile, from) {
  const [place, card] = [picked, held()];
  pick(null);
  if (!card || pileOf(card) === pile) return false;
  // Of piles that share a name, such as foundations, any will do for the one that takes the card.
  const offers = offersFor(card);
  const offer =
    offers.find((each) => each.pile === pile) ??
    offers.find((each) => each.pile.dataset.pile === pile.dataset.pile);
  const tap = pile.querySelector(".tap");
  if (offer) {
    moveCards(place, offer.pile, offer.move, from);
  } else if ("takesCards" in pile.dataset) {
    moveCards(place, pile, card.dataset.elsewhere?.replace("*", pile.dataset.pile ?? ""), from);
  } else {
    if (tap && pile.dataset.role === "discards" && pileOf(card).dataset.role === "hand") press(tap);
    return false;
  }
  return true;
}

/**
 * @param {HTMLElement} pile
 * @param {HTMLElement | null} card
 */
function tapOn(pile, card) {
  const inHand = held();
  const movable = card?.matches("button") ? card : null;
  if (!inHand) return pick(movable);
  if (card === inHand && performance.now() - pickedAt < DOUBLE_TAP) {
    const [obvious] = pointsOut() ? offersFor(inHand) : [];
    return obvious && put(obvious.pile);
  }
  if (keyOf(pile) === picked?.key) return pick(card === inHand ? null : movable);
  // A card with plays of its own, on a pile that won't take the picked one, is a change of mind.
  const offered = offersFor(inHand).some((each) => each.pile === pile);
  const mindChanged =
    !offered && movable && (offersFor(movable).length || !("takesCards" in pile.dataset));
  return mindChanged ? pick(movable) : put(pile);
}

table?.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const button = target.closest("button[form=play]:not(.place)");
  const pile = pileOf(target);
  if (!button && !pile) return picked && pick(null);
  event.preventDefault();
  if (button) {
    pick(null);
    return press(button);
  }
  tapOn(pile, target.closest(".card"));
  if (picked && !event.detail) announce("Picked up. Now choose where it goes.");
});

table?.addEventListener("redrawn", paint);
pick(all(board(), "[aria-pressed=true]").at(0));
