// Shows what a tap will do before the server has answered, from cards that the player has seen.

import { faceOf, isCalm } from "../board/motion.js";
import { patch } from "../board/patch.js";
import { all, board, cardsIn, pileAt, runAt, stockOf } from "../board/piles.js";
import { ifAllowed } from "../site/storage.js";
import { table, truth } from "./showing.js";

/** @typedef {import("./requests.js").Request} Request */

const UNSEEN = "?";
const GLIDE = 240;

const OUTLAST_A_RELOAD = 20; // undos

const felt = () => all(board(), ".felt")[0];
const own = (/** @type {string} */ role) => all(felt(), `[data-role=${role}][data-side=near]`);
const position = () => `${table.dataset.match} ${truth().dataset.ply} ${truth().lang}`;

let earlier = keptEarlier(); // the felt before each move that this tab has made and may undo

function keptEarlier() {
  const [at, ...felts] = JSON.parse(ifAllowed(() => sessionStorage.earlier) ?? "[]");
  const innerHTML = at === position() ? felts.join("") : "";
  return [...Object.assign(document.createElement("template"), { innerHTML }).content.children];
}

export function keepEarlier() {
  const felts = earlier.slice(-OUTLAST_A_RELOAD).map((each) => each.outerHTML);
  const kept = JSON.stringify(felts.length ? [position(), ...felts] : []);
  ifAllowed(() => sessionStorage.setItem("earlier", kept));
}

export function forgetEarlier() {
  earlier = [];
}

/**
 * Call this once for each move, before it is first guessed.
 * @param {Request} request
 */
export function remember(request) {
  if (request.move === "undo") request.felt = earlier.pop();
  else if (!request.url) earlier.push(/** @type {Element} */ (felt().cloneNode(true)));
}

/** @param {Request} request */
export function guess({ move, place, size, to, draws, felt: before }) {
  if (before) patch(felt(), before);
  if (draws) draw();
  if (move === "redeal") redeal();
  const run = place && to ? runAt(place) : [];
  if (run.length === size)
    pileAt(`${to}`)
      ?.querySelector(".cards")
      ?.append(...run);
}

/** A card that nobody has seen comes face down, and turns when the answer does. */
function draw() {
  const stock = stockOf("near");
  const [pile] = [...own("hand"), ...own("discards")];
  if (!stock?.dataset.coming || !pile) return;
  const coming = stock.dataset.coming.split(" ");
  const cards = coming.splice(0, Number(pile.dataset.spread ?? 1));
  stock.dataset.coming = coming.join(" ");
  if (cards.includes(UNSEEN)) forgetEarlier();
  all(pile, ".cards")[0].append(...cards.map(cardOf));
  if (!coming.length) all(stock, ".cards")[0].replaceChildren();
}

/** Every card of the waste has been seen, so the draws that follow need no answer either. */
function redeal() {
  const [[stock], [waste]] = [own("stock"), own("discards")];
  const [[tap], cards] = [all(stock, ".tap"), cardsIn(waste)];
  if (!tap || !cards.length) return;
  stock.dataset.coming = cards.map((card) => card.dataset.card).join(" ");
  all(stock, ".cards")[0].append(Object.assign(cardOf(UNSEEN), { className: "card down" }));
  all(waste, ".cards")[0].replaceChildren();
  tap.setAttribute("value", "draw");
  tap.dataset.queues = "";
}

/** @param {string} code */
function cardOf(code) {
  const isSeen = code !== UNSEEN;
  const card = document.createElement(isSeen ? "button" : "span");
  card.className = isSeen ? "card" : "card down turning";
  if (isSeen) card.dataset.card = code;
  card.append(faceOf(isSeen ? code : "back"));
  return card;
}

/** Flies in the cards that `guess` has just drawn face down. */
export function slideFromStock() {
  const card = all(felt(), ".turning").at(-1);
  const [from, to] = [stockOf("near"), card].map((each) => each?.getBoundingClientRect());
  if (!card || !from || !to || isCalm()) return;
  const translate = [`${from.left - to.left}px ${from.top - to.top}px`, "0 0"];
  card.animate({ translate, zIndex: [100, 100] }, { duration: GLIDE, easing: "ease-out" });
}
