// Draws a position's piles on a copy of the server's board, from samples of the server's markup.

import { all } from "../board/piles.js";
import {
  foundationsOf,
  isWon,
  numberOf,
  obvious,
  plays,
  slotFor,
  stockMove,
  suitAt,
  UNSEEN,
  written,
} from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */
/** @typedef {import("./rules.js").Play} Play */
/** @typedef {{ key: string, suit?: string, cards: string[], hidden: number, movable: number }} Pile */

/** It is what games/templatetags/klondike.py gives. */
const given = JSON.parse(`${document.getElementById("klondike")?.textContent}`);

const SHOWING_IN_A_STACK = 2;
const plurals = new Intl.PluralRules(document.documentElement.lang);

/** @param {string} innerHTML */
export const elementOf = (innerHTML) =>
  /** @type {HTMLElement} */ (
    Object.assign(document.createElement("template"), { innerHTML }).content.firstElementChild
  );
const samples = Object.fromEntries(
  Object.entries(given.samples).map(([name, markup]) => [name, elementOf(markup)]),
);

/** @type {WeakMap<HTMLElement, Record<string, string>>} */
const drawnOn = new WeakMap(); // Leaving a board's unchanged piles alone saves a tap 4 ms.

const sample = (/** @type {string} */ name) =>
  /** @type {HTMLElement} */ (samples[name]?.cloneNode(true));

/**
 * @param {Record<string, string>} forms the words for a few numbers
 * @param {number} count
 */
export function counted(forms, count) {
  const like = Object.keys(forms).find((n) => plurals.select(Number(n)) === plurals.select(count));
  return forms[like ?? 0].replace(like ?? "0", `${count}`);
}

/**
 * @param {string} words
 * @param {Record<string, unknown>} values
 */
export const filled = (words, values) =>
  words.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

export const nameOf = (/** @type {string} */ card) => given.names[numberOf(card)] ?? "";

/**
 * @param {HTMLElement} board it is changed
 * @param {Position} position
 */
export function drawPiles(board, position) {
  const offered = plays(position);
  drawChanged(board, position, pilesOf(position), offered);
  drawStock(board, position, offered);
}

/** @type {typeof drawPiles} */
export function drawFoundations(board, position) {
  drawChanged(
    board,
    position,
    pilesOf(position).filter(({ suit }) => suit),
    [],
  );
}

/**
 * @param {HTMLElement} board
 * @param {Position} position
 * @param {Pile[]} piles
 * @param {Play[]} offered
 */
function drawChanged(board, position, piles, offered) {
  const before = drawnOn.get(board) ?? {};
  drawnOn.set(board, before);
  for (const pile of piles) {
    const own = offered.filter(({ card }) => pile.cards.includes(card));
    const founds = own.some(({ to }) => to === "f");
    const contents = JSON.stringify([pile, own, founds && position.foundations]);
    if (contents !== before[pile.key]) drawPile(board, pile, position, own);
    before[pile.key] = contents;
  }
}

/**
 * @param {Position} position
 * @returns {Pile[]}
 */
function pilesOf(position) {
  const { stock, waste, up, down, takeback } = position;
  const movable = Number(takeback && !isWon(position));
  return [
    { key: "s", cards: [], hidden: stock.length, movable: 0 },
    { key: "w", cards: waste, hidden: 0, movable: 1 },
    ...up.map((cards, at) => ({ key: `t${at + 1}`, cards, hidden: down[at].length, movable: 13 })),
    ...foundationsOf(position).map((cards, at) => ({
      key: `f${at + 1}`,
      suit: suitAt(position, at),
      cards,
      hidden: 0,
      movable,
    })),
  ];
}

/**
 * @param {HTMLElement} board
 * @param {Pile} pile
 * @param {Position} position
 * @param {Play[]} offered
 */
function drawPile(board, { key, suit, cards, hidden, movable }, position, offered) {
  const [pile] = all(board, `#pile-${key}`);
  const isFan = pile.matches(".fan");
  const showing = isFan ? Infinity : Math.max(SHOWING_IN_A_STACK, Number(pile.dataset.spread ?? 0));
  const faces = cards.map((card, at) => {
    if (card === UNSEEN) return Object.assign(sample("down"), { className: "card down turning" });
    const count = cards.length - at;
    const lift = { card, count, from: `${pile.dataset.pile}`, to: "*" };
    if (count <= movable) return movableCard(lift, position, offered);
    return cardOf(count > showing ? "buried" : "card", card);
  });
  const backs = Array.from({ length: isFan ? hidden : Math.min(hidden, 1) }, () => sample("down"));
  all(pile, ".cards")[0].replaceChildren(...backs, ...faces);
  all(pile, ".slot")[0].classList.remove("hinted");

  const [size, top] = [hidden + cards.length, cards.at(-1)];
  const values = { pile: given.labels[suit ?? key], card: top && nameOf(top) };
  const inAll = size ? counted(given.cards, size) : given.empty;
  const contents = isFan && hidden ? filled(given.fan, { down: hidden, up: cards.length }) : inAll;
  pile.setAttribute("aria-label", `${values.pile}, ${contents}`);
  all(pile, ".place")[0].setAttribute(
    "aria-label",
    filled(values.card ? given.toCard : given.toSpace, values),
  );
  for (const count of all(board, `.seat-pile.${key} .count`)) count.textContent = `${size}`;
}

/**
 * @param {string} kind
 * @param {string} code
 */
function cardOf(kind, code) {
  const card = sample(kind);
  const face = card.querySelector("use");
  card.dataset.card = code;
  if (face) card.setAttribute("aria-label", nameOf(code));
  face?.setAttribute("href", `${face.getAttribute("href")}`.replace(/#.*/, `#${code}`));
  return card;
}

/**
 * @param {Omit<Play, "move">} lift
 * @param {Position} position
 * @param {Play[]} offered
 */
function movableCard(lift, position, offered) {
  const card = cardOf("movable", lift.card);
  const own = offered.filter((play) => play.from === lift.from && play.card === lift.card);
  const keyOf = (/** @type {Play} */ { to }) =>
    to === "f" ? `f${slotFor(position, lift.card) + 1}` : to;
  const tapped = obvious(position, own);
  card.setAttribute("value", written(lift).replace("-*", ""));
  card.dataset.to = own.map(keyOf).join(" ");
  card.dataset.moves = own.map(({ move }) => move).join(" ");
  card.dataset.elsewhere = written(lift);
  if (tapped) card.dataset.tap = keyOf(tapped);
  return card;
}

/**
 * @param {HTMLElement} board
 * @param {Position} position
 * @param {Play[]} offered
 */
function drawStock(board, position, offered) {
  const [[stock], move] = [all(board, "#pile-s"), stockMove(position)];
  stock.querySelector(".tap")?.remove();
  if (move) stock.append(sample(position.stock.length >= position.draw ? "fullDraw" : move));
  stock.toggleAttribute("data-next", Boolean(move) && !offered.length);
  delete stock.dataset.coming;
}
