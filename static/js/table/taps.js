// What a tap or a click on the table means. A card with no real choice goes at once.

import { all, board, offersFor, pileOf, placeOf, stockOf, tapOfferFor } from "../board/piles.js";
import { announce } from "../board/telling.js";
import { words } from "../site/words.js";
import { moveCards, press, tapAhead } from "./moves.js";
import { held, isFinding, pick, pickIfItPlays, pointsOut, put } from "./picking.js";
import { isBusy, runsAhead } from "./queue.js";
import { table } from "./showing.js";

const DOUBLE_TAP = 500;
const FINGER = 16; // pixels between two taps that were meant for one spot

/**
 * The last tap, and what it did: the pile that it played from, and the one to which it played.
 * @type {{ at: number, x: number, y: number, from?: Element, to?: Element, put?: boolean, ahead?: boolean }}
 */
let last = { at: -Infinity, x: 0, y: 0 };
let byFinger = false;

const oneTapIsOn = () =>
  pointsOut() && !document.documentElement.matches(".two-taps") && !("finds" in table.dataset);

/** @param {MouseEvent} event */
const isNear = ({ clientX, clientY }) => Math.hypot(clientX - last.x, clientY - last.y) < FINGER;

/**
 * The second half of a double tap, or the tap on the place from one who is used to making it.
 * @param {MouseEvent} event
 * @param {HTMLElement} pile
 */
function isHabit(event, pile) {
  if (event.timeStamp - last.at > DOUBLE_TAP) return false;
  if (last.put) return oneTapIsOn() && isNear(event) && (byFinger || event.detail > 1);
  if (last.from && (isNear(event) || pile === last.from)) return true;
  const isOnThePlace = last.to && pile.dataset.pile === last.to.getAttribute("data-pile");
  if (isOnThePlace) last.at = -Infinity;
  return Boolean(isOnThePlace);
}

/**
 * A tap on the stock is meant for it, even if it lands on the card that is just leaving.
 * @param {MouseEvent} event
 */
function aimOf({ target, clientX: x, clientY: y, detail }) {
  const stock = stockOf("near");
  const { left, right, top, bottom } = stock?.getBoundingClientRect() ?? new DOMRect();
  const hit = /** @type {HTMLElement} */ (target);
  const isOverStock = detail && left < x && x < right && top < y && y < bottom;
  return stock && isOverStock && hit.closest(".card") ? stock : hit;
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
    const [obvious] = pointsOut() && !before.ahead && !isFinding() ? offersFor(inHand) : [];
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
  const movable = !offer && card?.matches("button") ? card : null;
  const mayGain = card?.dataset.card && mayGo && isBusy() && !offersFor(card).length;
  if (movable) pickIfItPlays(movable);
  else pick(null);
  if (offer) {
    Object.assign(last, { from: pile, to: offer.pile });
    moveCards(placeOf(card), { ...offer, tapped: true });
  } else if (mayGain) {
    // The move on its way may be about to give this card a place.
    Object.assign(last, { from: pile, ahead: true });
    moveCards(placeOf(card), { tapped: true });
  }
}

// A drag or a key between two taps makes them no double tap.
const forget = () => Object.assign(last, { at: -Infinity });
addEventListener("keydown", forget);
table.addEventListener("dragged", forget);
table.addEventListener("pointerdown", ({ pointerType }) => {
  byFinger = pointerType !== "mouse";
});

table.addEventListener("click", (event) => {
  const target = aimOf(event);
  if (target.closest(".verdict") && event.timeStamp - last.at < DOUBLE_TAP && isNear(event)) {
    // The panel has opened under a finger that is still tapping.
    last.at = event.timeStamp;
    return event.preventDefault();
  }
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
    // With no turn to give away, the stock is for tapping through.
    if (pile && !(isStock && ("solo" in board().dataset || runsAhead()))) last.from = pile;
  } else if (isStock) {
    pick(null);
    tapAhead(pile);
  } else tapOn(pile, card, before, !byKey && oneTapIsOn());
  const inHand = byKey && held();
  if (!inHand) return;
  announce(words("choose-a-place"));
  // A second Enter then makes the most obvious move, which is the one that the prompt names.
  const [obvious] = offersFor(inHand);
  if (obvious) all(obvious.pile, ".place")[0].focus();
});
