// Play by keyboard. The keys act only at the table, never while typing elsewhere.

import { announce, board, pileAt } from "../board/piles.js";
import { table } from "./moves.js";
import { holding, pick, put } from "./picking.js";

const BUTTONS = { d: "draw redeal", x: "discard", u: "undo", r: "redo" };
const PILES = { h: "h", w: "w", o: "o", f: "f1" };

function handleOf(pile) {
  const controls = [".place:not([hidden])", ".tap", "button.card:last-child"];
  return controls.map((control) => pile.querySelector(control)).find(Boolean) ?? pile;
}

function goAcross(step) {
  const piles = [...board().querySelectorAll(".pile")];
  const at = piles.indexOf(document.activeElement.closest(".pile"));
  if (piles.length) handleOf(piles.at((Math.max(at, -step) + step) % piles.length)).focus();
}

function goAlong(step) {
  const card = document.activeElement.closest(".fan .card");
  const next = step < 0 ? card?.previousSibling : card?.nextSibling;
  if (next?.matches("button")) next.focus();
  else if (!card) goAcross(step);
}

function use(pile) {
  if (holding()) put(pile);
  else {
    const card = pile.querySelector("button.card:last-child");
    pick(card);
    if (card) announce("Picked up.");
  }
  handleOf(pile).focus();
}

function actionFor(key) {
  if (key === "?") return () => document.getElementById("keys").showModal();
  if (key === "i") return () => board().querySelector("[data-asks-hint]")?.click();
  if (key === "escape") return () => pick(null);
  if (key === "arrowleft" || key === "arrowright") return () => goAcross(key === "arrowleft" ? -1 : 1);
  if (key === "arrowup" || key === "arrowdown") {
    return document.activeElement.closest(".pile") && (() => goAlong(key === "arrowup" ? -1 : 1));
  }
  const pile = pileAt(PILES[key] ?? `t${key}`);
  if (pile) return () => use(pile);
  const selector = BUTTONS[key]?.split(" ").map((move) => `[name=move][value=${move}]:enabled`);
  return selector && (() => board().querySelector(selector.join())?.click());
}

document.addEventListener("keydown", (event) => {
  const atTable = event.target === document.body || table.contains(event.target);
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
  const action = (atTable || event.key === "?") && actionFor(event.key.toLowerCase());
  if (!action) return;
  event.preventDefault();
  // A held key may run through the stock, but not on into the redeal.
  if (!(event.repeat && event.key.toLowerCase() === "d" && board().querySelector(".redeal"))) action();
});

// Focus follows the pile when its card or button is taken away.
let lastPile = null;
let hadFocus = false;
table.addEventListener("focusin", ({ target }) => {
  hadFocus = true;
  lastPile = target.closest(".pile")?.id;
});
document.addEventListener("focusin", ({ target }) => (hadFocus = table.contains(target)));
document.addEventListener("pointerdown", () => (hadFocus = false));

function keepFocus() {
  const active = document.activeElement;
  const adrift = active === document.body || active.matches(".pile, [hidden], :disabled");
  const pile = document.getElementById(lastPile) ?? pileAt("s");
  if (hadFocus && adrift && pile) handleOf(pile).focus({ preventScroll: true });
}
table.addEventListener("redrawn", () => queueMicrotask(keepFocus));
table.addEventListener("click", () => queueMicrotask(keepFocus));
