// What a tap or a click on the table means. A card with no real choice goes at once.

import { announce, offersFor, pileOf, placeOf, tapOfferFor } from "../board/piles.js";
import { isBusy, moveCards, press, tapAhead } from "./moves.js";
import { held, pick, pointsOut, put } from "./picking.js";
import { table } from "./showing.js";

const DOUBLE_TAP = 500;
const FINGER = 16; // pixels between two taps that were meant for one spot

/**
 * The last tap, and what it did: the pile that it played from, and the one to which it played.
 * @type {{ at: number, x: number, y: number, from?: Element, to?: Element, put?: boolean, ahead?: boolean }}
 */
let last = { at: -Infinity, x: 0, y: 0 };
let byFinger = false;

const oneTapIsOn = () => pointsOut() && !document.documentElement.matches(".two-taps");

/**
 * The second half of a double tap, or the tap on the place from one who is used to making it.
 * @param {MouseEvent} event
 * @param {HTMLElement} pile
 */
function isHabit(event, pile) {
  if (event.timeStamp - last.at > DOUBLE_TAP) return false;
  const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < FINGER;
  if (last.put) return oneTapIsOn() && isNear && (byFinger || event.detail > 1);
  if (last.from && (isNear || pile === last.from)) return true;
  const isOnThePlace = last.to && pile.dataset.pile === last.to.getAttribute("data-pile");
  if (isOnThePlace) last.at = -Infinity;
  return Boolean(isOnThePlace);
}

/**
 * @param {HTMLElement} pile
 * @param {HTMLElement | null} card
 * @param {typeof last} before
 * @param {boolean} mayGo
 */
function tapOn(pile, card, before, mayGo) {
  const inHand = held();
  const movable = card?.matches("button") ? card : null;
  if (!inHand) return take(pile, card, mayGo);
  if (card === inHand) {
    if (last.at - before.at > DOUBLE_TAP) return pick(null);
    const [obvious] = pointsOut() && !before.ahead ? offersFor(inHand) : [];
    if (obvious && put(obvious.pile)) last.from = pile;
    return;
  }
  // A card with plays of its own, on a pile that won't take the picked one, is a change of mind.
  const offered = offersFor(inHand).some((each) => each.pile === pile);
  const hasPlays = movable && (offersFor(movable).length || !("takesCards" in pile.dataset));
  if (pileOf(inHand) === pile || (!offered && (hasPlays || before.ahead))) take(pile, card, mayGo);
  else last.put = put(pile);
}

/**
 * @param {HTMLElement} pile
 * @param {HTMLElement | null} card
 * @param {boolean} mayGo
 */
function take(pile, card, mayGo) {
  const offer = card && mayGo && tapOfferFor(card);
  pick(!offer && card?.matches("button") ? card : null);
  if (offer) {
    Object.assign(last, { from: pile, to: offer.pile });
    moveCards(placeOf(card), { ...offer, tapped: true });
  } else if (card?.dataset.card && mayGo && isBusy() && !offersFor(card).length) {
    // The move on its way may be about to give this card a place.
    Object.assign(last, { from: pile, ahead: true });
    moveCards(placeOf(card), { tapped: true });
  }
}

table.addEventListener("pointerdown", ({ pointerType }) => {
  byFinger = pointerType !== "mouse";
});

table.addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  /** @type {HTMLElement | null} */
  const button = target.closest("button[form=play]:not(.place)");
  const pile = pileOf(target);
  if (!button && !pile) return pick(null);
  event.preventDefault();
  const byKey = !event.detail;
  if (pile && !byKey && isHabit(event, pile)) return;
  const before = last;
  last = { at: event.timeStamp, x: event.clientX, y: event.clientY };

  const card = /** @type {HTMLElement | null} */ (target.closest(".card"));
  const isStock = pile?.matches("[data-role=stock][data-side=near]");
  /** @type {HTMLElement | null} */
  const tap = button ?? (card?.matches("button") ? null : pile.querySelector(".tap"));
  if (tap) {
    pick(null);
    press(tap);
    if (pile && !isStock) last.from = pile;
  } else if (isStock) {
    pick(null);
    tapAhead(pile);
  } else tapOn(pile, card, before, !byKey && oneTapIsOn());
  if (byKey && held()) announce("Picked up. Now choose where it goes.");
});
