// What a tap asks of the server, and whether that still makes sense when its turn comes.

import { all, cardsIn, offersFor, tapOfferFor } from "../board/piles.js";
import { truth } from "./showing.js";

/** @typedef {import("../board/piles.js").Place} Place */
/**
 * @typedef {object} Request
 * @property {string | null} [url] if it isn't a move
 * @property {object} [values]
 * @property {string} [move]
 * @property {Place} [place] of the lowest card that moves
 * @property {number} [size] how many move
 * @property {string} [to] the key of their pile
 * @property {boolean} [tapped] they go wherever a tap would send them when their time comes
 * @property {string} [tapOn] the key of a pile whose button has yet to arrive
 * @property {boolean} [draws] it turns a card from the stock
 * @property {Node} [felt] as an undo will leave it
 * @property {boolean} [lasting] it holds whatever the position, as a switch does
 * @property {boolean} [once] no other such press may wait behind it
 * @property {boolean} [outdated] the player has moved on since they asked
 * @property {boolean} [onlyAsks] it moves no card: it is a hint, or a move that will be refused
 */

/**
 * Checks a request against the true board. It gives nothing if its card or its button has gone,
 * and is `undecided` if its card now has a real choice.
 * @param {Request} request
 * @returns {{ move?: string, pile?: HTMLElement, undecided?: boolean } | undefined}
 */
export function asThingsStand({ place, move, size, tapOn, tapped }) {
  if (tapOn) {
    const [button] = all(truth(), `#pile-${tapOn} .tap`);
    return button && { move: `${button.getAttribute("value")}` };
  }
  if (!place) {
    const isOnOffer = !move || truth().querySelector(`[name=move][value="${move}"]:enabled`);
    return isOnOffer ? { move } : undefined;
  }
  const run = cardsIn(all(truth(), `#pile-${place.key}`)[0]).slice(place.index);
  if (run[0]?.dataset.card !== place.code || run.length !== size) return undefined;
  const offer = tapOfferFor(run[0]);
  if (!tapped || (offer && offer.move === move)) return { move };
  return offer ?? (offersFor(run[0]).length ? { undecided: true } : undefined);
}

/**
 * Writes the taps at the head of the queue as games/matches/views/waiting_taps.py reads them.
 * @param {Request[]} waiting
 */
export function tapsIn(waiting) {
  const other = waiting.findIndex(({ url }) => url);
  return waiting
    .slice(0, other < 0 ? undefined : other)
    .map(({ place, tapOn, size, move, tapped }) =>
      [place?.key ?? tapOn, place?.code, size, tapped ? "" : move].join(),
    );
}
