// Draws a position on a copy of the server's board, from samples of the server's own markup.

import { all } from "../board/piles.js";
import {
  finish,
  foundationsOf,
  isWon,
  obvious,
  plays,
  slotFor,
  stockMove,
  written,
} from "./klondike.js";

/** @typedef {import("./klondike.js").Position} Position */
/** @typedef {import("./klondike.js").Play} Play */
/** @typedef {{ key: string, cards: string[], hidden: number, movable: number }} Pile */

/** It is what games/templatetags/casual.py gives. */
export const given = JSON.parse(`${document.getElementById("casual")?.textContent}`);

const SHOWING_IN_A_STACK = 2;
const plurals = new Intl.PluralRules(document.documentElement.lang);
const samples = Object.fromEntries(
  Object.entries(given.samples).map(([name, innerHTML]) => [
    name,
    Object.assign(document.createElement("template"), { innerHTML }).content.firstElementChild,
  ]),
);

/** @type {WeakMap<HTMLElement, Record<string, string>>} */
const drawnOn = new WeakMap(); // Leaving a board's unchanged piles alone saves a tap 4 ms.

const sample = (/** @type {string} */ name) =>
  /** @type {HTMLElement} */ (samples[name]?.cloneNode(true));

/**
 * @param {Record<string, string>} forms the words for a few numbers
 * @param {number} count
 */
function counted(forms, count) {
  const like = Object.keys(forms).find((n) => plurals.select(Number(n)) === plurals.select(count));
  return forms[like ?? 0].replace(like ?? "0", `${count}`);
}

/**
 * @param {string} words
 * @param {Record<string, unknown>} values
 */
const filled = (words, values) => words.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/**
 * @param {HTMLElement} board it is changed
 * @param {import("./history.js").Game} game
 * @param {Position} position
 */
export function draw(board, game, position) {
  const offered = plays(position);
  const before = drawnOn.get(board) ?? {};
  drawnOn.set(board, before);
  for (const pile of pilesOf(position)) {
    const own = offered.filter(({ card }) => pile.cards.includes(card));
    const founds = own.some(({ to }) => to === "f");
    const contents = JSON.stringify([pile, own, founds && position.foundations]);
    if (contents !== before[pile.key]) drawPile(board, pile, position, own);
    before[pile.key] = contents;
  }
  drawStock(board, position, offered);
  drawToolbar(board, game, position);

  const [felt] = all(board, ".felt");
  const half = Math.ceil(position.up.length / 2);
  felt.dataset.depth = depthOf([position.up]);
  felt.dataset.depthInTwoRows = depthOf([position.up.slice(0, half), position.up.slice(half)]);
  all(board, ".headline")[0].textContent = counted(given.moves, game.step);
  Object.assign(all(board, ".prompt")[0], { className: "prompt", textContent: "" });
  board.querySelector(".verdict")?.remove();
  delete board.dataset.hint;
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
function drawPile(board, { key, cards, hidden, movable }, position, offered) {
  const [pile] = all(board, `#pile-${key}`);
  const isFan = pile.matches(".fan");
  const showing = isFan ? Infinity : Math.max(SHOWING_IN_A_STACK, Number(pile.dataset.spread ?? 0));
  const faces = cards.map((card, at) => {
    const count = cards.length - at;
    const lift = { card, count, from: `${pile.dataset.pile}`, to: "*" };
    if (count <= movable) return movableCard(lift, position, offered);
    return cardOf(count > showing ? "buried" : "card", card);
  });
  const backs = Array.from({ length: isFan ? hidden : Math.min(hidden, 1) }, () => sample("down"));
  all(pile, ".cards")[0].replaceChildren(...backs, ...faces);
  all(pile, ".slot")[0].classList.remove("hinted");

  const [size, top] = [hidden + cards.length, cards.at(-1)];
  const values = { pile: given.labels[key], card: top && given.names[top] };
  const inAll = size ? counted(given.cards, size) : given.empty;
  const contents = isFan && hidden ? filled(given.fan, { down: hidden, up: cards.length }) : inAll;
  pile.setAttribute("aria-label", `${values.pile}, ${contents}`);
  all(pile, ".place")[0].setAttribute(
    "aria-label",
    filled(top ? given.toCard : given.toSpace, values),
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
  if (face) card.setAttribute("aria-label", given.names[code]);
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
  all(board, ".redeals")[0].textContent = given.redeals[position.redeals];
}

/**
 * @param {HTMLElement} board
 * @param {import("./history.js").Game} game
 * @param {Position} position
 */
function drawToolbar(board, { step, undoTo, line }, position) {
  const [toolbar] = all(board, ".toolbar");
  const [undo, redo] = all(toolbar, "[name=move]");
  undo.toggleAttribute("disabled", step === undoTo || isWon(position));
  redo.toggleAttribute("disabled", step === line.length);
  const canFinish = finish(position).length > 0;
  const helps = canFinish || isWon(position) ? "[formaction][form=play]" : "[data-from-here]";
  for (const button of all(toolbar, `${helps}, [data-only-asks], [data-finishes]`)) button.remove();
  if (canFinish) all(toolbar, ".sheets")[0].previousSibling?.before(sample("finish"));
  else if (!isWon(position)) redo.after(sample("hint"));
}

/** @param {string[][][]} rows */
function depthOf(rows) {
  const deepest = rows.map((row) => Math.max(...row.map((pile) => pile.length)));
  const cards = deepest.reduce((sum, depth) => sum + depth);
  return `${given.depths.find((/** @type {number} */ depth) => depth >= cards) ?? given.depths.at(-1)}`;
}
