// Sends the player's requests in order, each stamped with the ply of the last reply.

import { animate } from "../board/motion.js";
import { all, board, keyOf, stockOf } from "../board/piles.js";
import { askForBoard } from "../board/requests.js";
import { words } from "../site/words.js";
import { isLost, lose, regain } from "./connection.js";
import { forgetEarlier, guess, keepEarlier, remember, slideFromStock } from "./guesses.js";
import { showPushed } from "./pushed.js";
import { asThingsStand, tapsIn } from "./requests.js";
import { complain, redraw, revision, table, truth } from "./showing.js";

/** @typedef {import("./requests.js").Request} Request */
/**
 * @typedef {object} Ahead A game whose moves the page makes itself.
 * @property {(move: string, from?: Map<Element, DOMRect>, card?: string) => boolean} play says
 *   whether it did. Given a card, it makes the move only if that is the one which moves.
 * @property {() => boolean} hasWork
 * @property {() => Promise<boolean>} work says whether the server answered
 * @property {() => void} heard is called once the board is known to be the server's latest
 */

const MOST_QUEUED = 30;
const UNANSWERED = [0, 502, 503, 504];
const form = /** @type {HTMLFormElement} */ (document.getElementById("play"));

/** @type {Request[]} */
let waiting = [];
/** @type {Request | undefined} */
let inFlight;
/** @type {Ahead | undefined} */
let ahead;
let working = false;
let catchUp = false;
let heard = 0; // the latest revision that the socket has spoken of
/** @type {{ revision: number, markup: string }[]} */
const pushed = [];

export const pending = () => (inFlight ? [inFlight, ...waiting] : waiting);
const movesCards = (/** @type {Request} */ request) =>
  !request.onlyAsks && !(request.lasting && request !== inFlight);
export const isBusy = () => pending().some(movesCards);
export const isFull = () => waiting.length >= MOST_QUEUED;
export const runsAhead = () => Boolean(ahead);

/** @param {Ahead} game */
export function runAheadWith(game) {
  ahead = game;
  work();
}

/** Returns whether any was waiting. */
function dropMoves() {
  const before = waiting.length;
  waiting = waiting.filter(({ lasting }) => lasting);
  forgetEarlier();
  return waiting.length < before;
}

/**
 * Returns whether the page made the move itself.
 * @param {string | undefined} move
 * @param {Map<Element, DOMRect>} [from]
 */
export function playAhead(move, from) {
  if (!(move && !isBusy() && ahead?.play(move, from))) return false;
  dropMoves(); // They asked about the position before.
  if (inFlight) inFlight.outdated = true;
  work();
  return true;
}

/**
 * @param {Request} request
 * @param {Map<Element, DOMRect>} [from] where cards that were dropped by hand set out from
 */
export function send(request, from) {
  if (isFull()) return;
  if (isLost() && !canWait(request)) return refuse(request);
  waiting.push(request);
  if (!request.url && !request.onlyAsks) {
    remember(request);
    const drawn = stockOf("near")?.dataset.coming?.split(" ");
    const steps = request.draws ? [{ moved: drawn?.[0], side: "near", turned: "" }] : [];
    animate(() => guess(request), { from, steps });
    if (request.draws) slideFromStock();
    if (request.place) board().querySelector("[data-undoes]")?.removeAttribute("disabled");
  }
  sayIfLost();
  work();
}

/** @param {Request} request */
const canWait = ({ lasting, url }) => lasting || !(url || ahead);

/** @param {Request} request */
function refuse({ place, onlyAsks }) {
  redraw();
  complain(words(place && onlyAsks ? "not-there" : "needs-connection"));
}

function sayIfLost() {
  if (isLost() && !ahead) complain(words(isBusy() ? "no-signal" : "no-connection"));
}

function loseTouch() {
  const isNews = !isLost();
  lose(refresh);
  const needsServer = (/** @type {Request} */ request) =>
    !canWait(request) && (request.url || request.onlyAsks);
  const refused = waiting.find(needsServer);
  waiting = waiting.filter((request) => !needsServer(request));
  playWaiting();
  waiting = waiting.filter(canWait);
  if (refused) refuse(refused);
  else if (isNews) redraw();
}

/** Makes the moves that waited while the server was moving cards, as for Show me how. */
function playWaiting() {
  while (ahead && waiting[0]?.move && !waiting[0].onlyAsks) {
    const [request] = waiting.splice(0, 1);
    if (!ahead.play(`${request.move}`, undefined, request.place?.code)) {
      waiting.unshift(request);
      return;
    }
  }
}

/**
 * Our own move's reply may be about to bring this very board, so it waits its turn.
 * @param {number} latest its revision
 * @param {string} [markup]
 */
export function hearOf(latest, markup) {
  heard = Math.max(heard, latest);
  if (markup) pushed.push({ revision: latest, markup });
  if (isLost()) catchUp = true;
  work();
}

export function refresh() {
  catchUp = true;
  work();
}

async function work() {
  const showBusy = () => {
    const busy = !isLost() && (pending().length > 0 || Boolean(ahead?.hasWork()));
    table.setAttribute("aria-busy", String(busy));
  };
  showBusy();
  if (working) return;
  working = true;
  let hurried = false;
  for (; !isLost() || catchUp; showBusy()) {
    playWaiting();
    if (isLost()) await get();
    else if (ahead?.hasWork()) {
      if (!(await ahead.work())) loseTouch();
    } else if (waiting.length) await post();
    else if (pushed.length) {
      const [next] = pushed.splice(0, 1);
      if (next.revision > revision()) hurried = await showPushed(next.markup, hurried);
    } else if (catchUp || heard > revision()) await get();
    else break;
  }
  working = false;
}

async function post() {
  const [request] = waiting.splice(0, 1);
  const now = asThingsStand(request);
  if (!now || now.undecided) {
    // The choice is the player's, and what waits behind it was meant for afterwards.
    if (now) dropMoves();
    forgetEarlier();
    redraw();
    if (now) table.dispatchEvent(new CustomEvent("undecided", { detail: request.place }));
    return;
  }
  if (now.move && !request.onlyAsks && ahead?.play(now.move)) return;
  if (now.pile) {
    request.to = keyOf(now.pile);
    redraw();
    animate(() => guess(request));
  }
  inFlight = request;
  const { ply, seat } = truth().dataset;
  const then = request.url || ahead ? [] : tapsIn(waiting);
  const values = { ...request.values, ...(now.move && { move: now.move }), ply };
  const status = await askForBoard("POST", request.url ?? form.action, {
    source: form,
    values: then.length ? { ...values, then, seat } : values,
    beforeSwap: (reply) => waiting.splice(0, Number(reply.getResponseHeader("Followed"))),
  });
  inFlight = undefined;
  if (status === 200) return;
  if (UNANSWERED.includes(status)) {
    // It may have been made all the same. If so, it will be found stale, and not be made twice.
    if (!request.outdated) waiting.unshift(request);
    return loseTouch();
  }
  dropMoves();
  redraw();
  if (![409, 422, 429].includes(status)) {
    complain(words("failed"));
    setTimeout(refresh, 2000);
  }
}

async function get() {
  [catchUp, heard] = [false, 0];
  const { ply, stamp } = truth().dataset;
  const status = await askForBoard("GET", `${table.dataset.board}?unless=${stamp}`, {
    source: table,
  });
  if (status === 403 || status === 404) location.reload();
  if (status !== 200 && status !== 204) return loseTouch();
  const wasLost = isLost();
  regain();
  ahead?.heard();
  const next = all(document, `#log [data-number="${Number(ply) + 1}"][data-side=near]`).at(0);
  const wasMade = wasLost && next && next.dataset.entry === waiting[0]?.move;
  const hasMovedOn = truth().dataset.ply !== ply && dropMoves();
  if (wasLost || hasMovedOn) redraw();
  // Those moves were meant for a position that has gone.
  if (hasMovedOn && !wasMade) complain(words("moved-on"));
}

table.addEventListener("arrived", (event) => {
  const { old } = /** @type {CustomEvent} */ (event).detail;
  // On one device, what waits was not meant for the next player.
  const handedOver = old.dataset.seat !== truth().dataset.seat;
  if (inFlight && (handedOver || truth().querySelector(".refusal:not(:empty)"))) dropMoves();
  const isOwnMove = inFlight && !inFlight.url;
  const isFinal = !waiting.length && !truth().querySelector("[data-undoes]:enabled");
  if (isFinal || (!isOwnMove && old.dataset.ply !== truth().dataset.ply)) forgetEarlier();
});

table.addEventListener("patched", () => {
  waiting.forEach(guess);
  sayIfLost();
});

addEventListener("pagehide", () => isBusy() || keepEarlier());
