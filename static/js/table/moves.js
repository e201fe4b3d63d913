// Sends moves one at a time, each stamped with the ply of the last reply.

import { animate } from "../board/motion.js";
import {
  all,
  board,
  cardsIn,
  keyOf,
  offersFor,
  pileAt,
  runAt,
  tapOfferFor,
} from "../board/piles.js";
import { askForBoard } from "../board/requests.js";
import { words } from "../site/words.js";
import { showPushed } from "./pushed.js";
import { complain, redraw, revision, table, truth } from "./showing.js";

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
 * @property {boolean} [lasting] it holds whatever the position, as a switch does
 * @property {boolean} [once] no other such press may wait behind it
 */

const MOST_QUEUED = 30;
const form = /** @type {HTMLFormElement} */ (document.getElementById("play"));

/** @type {Request[]} */
let waiting = [];
/** @type {Request | undefined} */
let inFlight;
let working = false;
let catchUp = false;
let heard = 0; // the latest revision that the socket has spoken of
/** @type {{ revision: number, markup: string }[]} */
const pushed = [];
let lost = false; // the board says that there is no connection

const pending = () => (inFlight ? [inFlight, ...waiting] : waiting);
export const isBusy = () => pending().length > 0;

/** Returns whether any was waiting. */
function dropMoves() {
  const before = waiting.length;
  waiting = waiting.filter(({ lasting }) => lasting);
  return waiting.length < before;
}

/**
 * Moves a card, and those on it, at once. The reply confirms that or takes it back.
 * @param {Place} place
 * @param {{ pile?: HTMLElement, move?: string, tapped?: boolean }} how
 * @param {Map<Element, DOMRect>} [from]
 */
export function moveCards(place, { pile, move, tapped }, from) {
  const size = runAt(place).length;
  if (!size || waiting.length >= MOST_QUEUED) return;
  const request = { move, place, size, tapped, to: pile && keyOf(pile) };
  animate(() => guess(request), { from });
  board().querySelector("[data-undoes]")?.removeAttribute("disabled");
  send(request);
}

/**
 * Presses a button of the board. A second press of a draw, say, must not wait for the first.
 * @param {HTMLElement} button
 */
export function press(button) {
  const [url, move] = [
    button.getAttribute("formaction"),
    button.getAttribute("value") ?? undefined,
  ];
  sendOnce({ url, move, once: !("queues" in button.dataset) });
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

/** @param {Request} request */
export function send(request) {
  if (waiting.length < MOST_QUEUED) waiting.push(request);
  work();
}

/**
 * Our own move's reply may be about to bring this very board, so it waits its turn.
 * @param {number} latest its revision
 * @param {string} [markup]
 */
export function hearOf(latest, markup) {
  heard = Math.max(heard, latest);
  if (markup) pushed.push({ revision: latest, markup });
  work();
}

export function refresh() {
  catchUp = true;
  work();
}

/** @param {Request} request */
function guess({ place, size, to }) {
  const run = place && to ? runAt(place) : [];
  if (run.length === size)
    pileAt(`${to}`)
      ?.querySelector(".cards")
      ?.append(...run);
}

/**
 * What to send, if the true board still has the card or the button that a request was made with.
 * @param {Request} request
 * @returns {Request | undefined}
 */
function asThingsStand(request) {
  const { place, move, tapOn } = request;
  if (tapOn) {
    const [button] = all(truth(), `#pile-${tapOn} .tap`);
    return button && { move: `${button.getAttribute("value")}` };
  }
  if (!place) {
    return !move || truth().querySelector(`[name=move][value="${move}"]:enabled`)
      ? request
      : undefined;
  }
  const run = cardsIn(all(truth(), `#pile-${place.key}`)[0]).slice(place.index);
  if (run[0]?.dataset.card !== place.code || run.length !== request.size) return undefined;
  const offer = tapOfferFor(run[0]);
  if (!request.tapped || (offer && offer.move === move)) return request;
  if (!offer) {
    // The choice is the player's, and what waits behind it was meant for afterwards.
    if (offersFor(run[0]).length) {
      dropMoves();
      redraw();
      table.dispatchEvent(new CustomEvent("undecided", { detail: place }));
    }
    return undefined;
  }
  redraw();
  animate(() => guess({ ...request, to: keyOf(offer.pile) }));
  return offer;
}

async function work() {
  if (working) return;
  working = true;
  let hurried = false;
  while (waiting.length || pushed.length || catchUp || heard > revision()) {
    inFlight = waiting.shift();
    table.setAttribute("aria-busy", String(isBusy()));
    const next = inFlight ? undefined : pushed.shift();
    if (inFlight) await post(asThingsStand(inFlight));
    else if (!next) await get();
    else if (next.revision > revision()) hurried = await showPushed(next.markup, hurried);
  }
  [working, inFlight] = [false, undefined];
  table.setAttribute("aria-busy", "false");
}

/** @param {Request | undefined} request */
async function post(request) {
  if (!request) return redraw();
  const values = {
    ...request.values,
    ...(request.move && { move: request.move }),
    ply: truth().dataset.ply,
  };
  const status = await askForBoard("POST", request.url ?? form.action, { source: form, values });
  if (status === 200) return;
  dropMoves();
  redraw();
  if (![409, 422, 429].includes(status)) {
    // The move may or may not have been made. Only the server knows.
    complain(status ? words("failed") : words("no-signal"));
    lost = !status;
    setTimeout(refresh, 2000);
  }
}

async function get() {
  [catchUp, heard] = [false, 0];
  const { ply, stamp } = truth().dataset;
  const status = await askForBoard("GET", `${table.dataset.board}?unless=${stamp}`, {
    source: table,
  });
  if (truth().dataset.ply !== ply && dropMoves()) {
    // Those moves were meant for a position that has gone.
    redraw();
    return complain(words("moved-on"));
  }
  if (status === 403 || status === 404) location.reload();
  else if (status !== 200 && status !== 204) {
    complain(words("no-connection"));
    lost = true;
  } else if (lost) redraw();
}

table.addEventListener("arrived", (event) => {
  const { old } = /** @type {CustomEvent} */ (event).detail;
  // On one device, what waits was not meant for the next player.
  const handedOver = old.dataset.seat !== truth().dataset.seat;
  if (inFlight && (handedOver || truth().querySelector(".refusal:not(:empty)"))) dropMoves();
});

table.addEventListener("patched", () => {
  lost = false;
  waiting.forEach(guess);
});
