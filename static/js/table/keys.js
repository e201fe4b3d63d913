// Play by keyboard. Each pile and button says its key. They never act while typing, or in a dialog.

import { all, board, offersFor, pileOf, stockOf } from "../board/piles.js";
import { announce, headlineOf, textOf } from "../board/telling.js";
import { words } from "../site/words.js";
import { held, holding, pick, pickIfItPlays, put } from "./picking.js";
import { openDialog } from "./sheets.js";
import { table } from "./showing.js";

const list = /** @type {HTMLDialogElement} */ (document.getElementById("keys"));
const focused = () => document.activeElement ?? document.body;

/** @param {HTMLElement} pile */
function handleOf(pile) {
  // Even a card that can't be moved takes the focus, or a screen reader would never name it.
  const controls = [".place:not([hidden])", ".tap:not([hidden])", ".card[aria-label]:last-child"];
  return controls.flatMap((control) => all(pile, control)).at(0) ?? pile;
}

/** @param {number} step */
function goAcross(step) {
  const piles = all(board(), ".pile");
  const next = piles.at((Math.max(piles.indexOf(pileOf(focused())), -step) + step) % piles.length);
  if (next) handleOf(next).focus();
}

/** @param {number} step */
function goAlong(step) {
  const card = focused().closest(".fan .card");
  const next = step < 0 ? card?.previousSibling : card?.nextSibling;
  if (next instanceof HTMLElement && next.dataset.card) next.focus();
  else if (!card) goAcross(step);
}

/** @param {HTMLElement} pile */
function pickFrom(pile) {
  const cards = all(pile, "button.card");
  const top = cards.at(-1);
  if (cards.some((card) => offersFor(card).length)) pick(top);
  else if (top) pickIfItPlays(top);
  if (held()) announce(words("picked-up"));
  handleOf(pile).focus();
}

/**
 * @param {HTMLElement} named
 * @param {HTMLElement} card the one that is held
 */
function putOn(named, card) {
  // The foundations share a key, and the focus belongs on the one that takes the card.
  const placeFor = (/** @type {HTMLElement} */ each) =>
    offersFor(each).find(({ pile }) => pile.dataset.pile === named.dataset.pile)?.pile;
  // A pile's key picks its top card, which stands for whichever of its runs fits.
  const meant = (!card.nextSibling && all(pileOf(card), "button.card").findLast(placeFor)) || card;
  const pile = placeFor(meant) ?? named;
  pick(meant);
  put(pile);
  handleOf(pile).focus();
}

/** @param {HTMLElement} pile */
function use(pile) {
  const card = held();
  if (card) putOn(pile, card);
  else pickFrom(pile);
}

/**
 * Where a layout has no Latin letter or digit on a key, its place on the keyboard counts.
 * @param {KeyboardEvent} event
 */
function latin({ key, code }) {
  const place = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  return (place && !/^[a-z0-9]$/i.test(key) ? place : key).toLowerCase();
}

function putDown() {
  if (!holding()) board().querySelector(".verdict")?.removeAttribute("open");
  pick(null);
}

// A screen reader drops news that comes while it is busy, and can't see why a key did nothing.
function sayHowThingsStand() {
  const players = all(board(), ":is(.player, .racer) bdi").map(
    (name) => `${name.textContent}: ${name.nextElementSibling?.textContent}.`,
  );
  announce([headlineOf(board()), textOf(board(), ".prompt"), ...players].join(" "));
}

/** @param {KeyboardEvent} event */
function actionFor(event) {
  const { key, repeat } = event;
  if (key === "?") return () => openDialog(list);
  if (key === "Escape") return putDown;
  if (key === "ArrowLeft" || key === "ArrowRight")
    return () => goAcross(key === "ArrowLeft" ? -1 : 1);
  if (key === "ArrowUp" || key === "ArrowDown") {
    return pileOf(focused()) && (() => goAlong(key === "ArrowUp" ? -1 : 1));
  }
  const [named] = all(board(), `[data-shortcut="${CSS.escape(latin(event))}"]:not(:disabled)`);
  const isListed = all(list, "kbd").some((each) => each.textContent === latin(event).toUpperCase());
  if (!named) return isListed && !repeat && sayHowThingsStand;
  if (named.matches(".pile")) return () => use(named);
  // A held key may run through the stock, but not on into a redeal.
  return () => (!repeat || "queues" in named.dataset) && named.click();
}

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const isTaken = target.matches("input:not([type=checkbox]), dialog[open], dialog[open] *");
  if (event.altKey || event.ctrlKey || event.metaKey || isTaken) return;
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener("click", ({ target }) => {
  if (/** @type {Element} */ (target).matches("[data-opens=keys]")) openDialog(list);
});

// Focus follows the pile when its card or button is taken away.
let lastPile = "";
let hadFocus = false;
document.addEventListener("focusin", () => {
  hadFocus = Boolean(table.contains(focused()));
  if (hadFocus) lastPile = pileOf(focused())?.id ?? "";
});
document.addEventListener("pointerdown", () => {
  hadFocus = false;
});

function keepFocus() {
  const adrift = focused().matches("body, .pile, [hidden], :disabled");
  const pile = document.getElementById(lastPile) ?? stockOf("near") ?? all(board(), ".pile").at(0);
  // A card that has been turned must be dealt with next.
  const [turned] = all(board(), "[data-role=hand] button.card");
  if (hadFocus && adrift && pile) (turned ?? handleOf(pile)).focus({ preventScroll: true });
}
table.addEventListener("redrawn", () => queueMicrotask(keepFocus));
addEventListener("click", keepFocus); // It runs after the table has acted on the click.
