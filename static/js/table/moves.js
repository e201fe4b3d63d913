// Turns what the player does into a move: one that the page makes itself, or else a request.

import { animate } from "../board/motion.js";
import { keyOf, pileOf, runAt } from "../board/piles.js";
import { isFull, pending, playAhead, runsAhead, send } from "./queue.js";

/** @typedef {import("./requests.js").Request} Request */

/**
 * Moves a card, and those on it, at once. The reply confirms that or takes it back.
 * @param {import("../board/piles.js").Place} place
 * @param {{ pile?: HTMLElement, move?: string, tapped?: boolean }} how
 * @param {Map<Element, DOMRect>} [from]
 */
export function moveCards(place, { pile, move, tapped }, from) {
  const run = runAt(place);
  if (!run.length || isFull() || playAhead(move, from)) return;
  const isOnOffer = tapped || run[0].dataset.moves?.split(" ").includes(`${move}`);
  if (runsAhead() && !isOnOffer) {
    // The cards stay where they are, and the server says why.
    animate(() => {}, { from });
    return send({ move, place, size: run.length, onlyAsks: true });
  }
  send({ move, place, size: run.length, tapped, to: pile && keyOf(pile) }, from);
}

/**
 * Presses a button of the board. A second press of a draw, say, must not wait for the first.
 * @param {HTMLElement} button
 */
export function press(button) {
  const move = button.getAttribute("value") ?? undefined;
  const { finishes, queues, onlyAsks } = button.dataset;
  if (playAhead(finishes === undefined ? move : "finish")) return;
  sendOnce({
    url: button.getAttribute("formaction"),
    move,
    draws: Boolean(pileOf(button)?.dataset.coming),
    once: queues === undefined,
    onlyAsks: onlyAsks !== undefined,
  });
}

/**
 * Taps a pile which may have a button once the moves on their way are made.
 * @param {HTMLElement} pile
 */
export function tapAhead(pile) {
  if (pending().some(({ place }) => place)) sendOnce({ tapOn: keyOf(pile), once: true });
}

/** @param {Request} request */
function sendOnce(request) {
  if (!(request.once && pending().some(({ once }) => once))) send(request);
}
