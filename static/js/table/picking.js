// Pick a card, then a place. The piles to offer for a card, and the moves, come from the server.

import { isCalm } from "../board/motion.js";
import { all, board, offersFor, pileOf, placeOf, runAt } from "../board/piles.js";
import { announce } from "../board/telling.js";
import { words } from "../site/words.js";
import { moveCards, press } from "./moves.js";
import { nudge } from "./nudge.js";
import { isBusy } from "./queue.js";
import { table } from "./showing.js";

const NO_MOVE_IS_SAID_FOR = 1_500;

/** @type {import("../board/piles.js").Place | null} */
let picked = null;

export const holding = () => picked;
export const held = () => (picked ? runAt(picked).at(0) : undefined);
// Where finding plays is part of the game, every pile is offered and none is singled out.
export const pointsOut = () => Boolean(board().querySelector("[data-points-out-plays]"));

export const isFinding = () => "finds" in table.dataset && table.dataset.help !== "place";

/** @param {HTMLElement | null | undefined} card */
export function pick(card) {
  picked = card ? placeOf(card) : null;
  paint();
}

/**
 * Picks a card up, unless it is known to have no move. Returns whether it did.
 * @param {HTMLElement} card
 */
export function pickIfItPlays(card) {
  const mayPlay = offersFor(card).length || isBusy() || !pointsOut() || "finds" in table.dataset;
  pick(mayPlay ? card : null);
  if (mayPlay) return true;
  nudge(words("no-move"), NO_MOVE_IS_SAID_FOR);
  announce(words("no-move"));
  if (!isCalm()) card.animate({ translate: ["0", "-4px", "4px", "-3px", "0"] }, 250); // a shake of its head
  return false;
}

function paint() {
  if (!held()?.matches("button")) picked = null;
  const card = held();
  const offered = card ? offersFor(card).map(({ pile }) => pile) : [];
  for (const each of all(board(), "button.card")) {
    each.setAttribute("aria-pressed", String(each === card));
    each.tabIndex = each.nextSibling ? -1 : 0; // one tab stop a pile; arrows go into it
  }
  for (const pile of all(board(), ".pile")) {
    pile.classList.toggle("offered", offered.includes(pile));
    pile.classList.toggle(
      "lit",
      offered.includes(pile) && pointsOut() && !("finds" in table.dataset),
    );
    all(pile, ".place")[0].hidden = !offered.includes(pile);
  }
  nudge(all(board(), ".lit").length > 1 ? words("tap-one") : "");
}

/**
 * Puts the picked cards on a pile, offered or not: a refusal is how the server teaches.
 * Returns whether they are on their way there.
 * @param {HTMLElement} pile
 * @param {Map<Element, DOMRect>} [from] where they were dropped
 */
export function put(pile, from) {
  const place = picked;
  const card = held();
  pick(null);
  if (!place || !card || pileOf(card) === pile) return false;
  // Of piles that share a name, such as foundations, any will do for the one that takes the card.
  const offers = offersFor(card);
  const offer =
    offers.find((each) => each.pile === pile) ??
    offers.find((each) => each.pile.dataset.pile === pile.dataset.pile);
  const [tap] = all(pile, ".tap");
  if (offer) {
    moveCards(place, offer, from);
  } else if ("takesCards" in pile.dataset) {
    const move = card.dataset.elsewhere?.replace("*", pile.dataset.pile ?? "");
    moveCards(place, { pile, move }, from);
  } else {
    if (tap && pile.dataset.role === "discards" && pileOf(card).dataset.role === "hand") press(tap);
    return false;
  }
  return true;
}

table.addEventListener("redrawn", paint);
table.addEventListener("undecided", (event) =>
  pick(runAt(/** @type {CustomEvent} */ (event).detail)[0]),
);
pick(all(board(), "[aria-pressed=true]").at(0));
