// Play by keyboard. Each pile and button says its key. They never act while typing elsewhere.

import { all, announce, board, pileOf, stockOf } from "../board/piles.js";
import { table } from "./moves.js";
import { holding, pick, put } from "./picking.js";

const focused = () => document.activeElement ?? document.body;

/** @param {HTMLElement} pile */
function handleOf(pile) {
  const controls = [".place:not([hidden])", ".tap", "button.card:last-child"];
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
  if (next instanceof HTMLButtonElement) next.focus();
  else if (!card) goAcross(step);
}

/** @param {HTMLElement} pile */
function use(pile) {
  if (holding()) put(pile);
  else {
    const [card] = all(pile, "button.card:last-child");
    pick(card);
    if (card) announce("Picked up.");
  }
  handleOf(pile).focus();
}

/** @param {KeyboardEvent} event */
function actionFor({ key, repeat }) {
  if (key === "?") return () => document.querySelector("dialog")?.showModal();
  if (key === "Escape") return () => pick(null);
  if (key === "ArrowLeft" || key === "ArrowRight")
    return () => goAcross(key === "ArrowLeft" ? -1 : 1);
  if (key === "ArrowUp" || key === "ArrowDown") {
    return pileOf(focused()) && (() => goAlong(key === "ArrowUp" ? -1 : 1));
  }
  const [named] = all(board(), `[data-shortcut="${CSS.escape(key.toLowerCase())}"]`);
  if (named?.matches(".pile")) return () => use(named);
  // A held key may run through the stock, but not on into a redeal.
  return named && (() => (!repeat || "queues" in named.dataset) && named.click());
}

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.altKey || event.ctrlKey || event.metaKey || target.matches("input")) return;
  const atTable = target === document.body || table?.contains(target);
  const action = (atTable || event.key === "?") && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

// Focus follows the pile when its card or button is taken away.
let lastPile = "";
let hadFocus = false;
document.addEventListener("focusin", () => {
  hadFocus = Boolean(table?.contains(focused()));
  if (hadFocus) lastPile = pileOf(focused())?.id ?? "";
});
document.addEventListener("pointerdown", () => {
  hadFocus = false;
});

function keepFocus() {
  const adrift = focused().matches("body, .pile, [hidden], :disabled");
  const pile = document.getElementById(lastPile) ?? stockOf("near") ?? all(board(), ".pile").at(0);
  if (hadFocus && adrift && pile) handleOf(pile).focus({ preventScroll: true });
}
table?.addEventListener("redrawn", () => queueMicrotask(keepFocus));
table?.addEventListener("click", () => queueMicrotask(keepFocus));
