// The rules of the Klondike family, as far as a table needs them. The server's rules are the judge,
// and tests/browser/test_rules_in_the_browser.py holds these to them.

/**
 * @typedef {object} Position Each list of cards has its top card last.
 * @property {string[][]} down
 * @property {string[][]} up
 * @property {string[]} stock
 * @property {string[]} waste
 * @property {number[]} foundations their heights, suit by suit, the higher of a suit's first
 * @property {string[]} takenBack automatic play leaves these where the player put them
 * @property {number} redeals it is 0 once the waste has been turned over
 * @property {number} draw
 * @property {boolean} unlimited
 * @property {boolean} takeback
 * @property {boolean} [isRace] there is no time to ask where a card should go
 */
/**
 * @typedef {object} Play
 * @property {string} move
 * @property {string} card the lowest that moves
 * @property {string} from a pile's name
 * @property {number} count
 * @property {string} to
 */

export const UNSEEN = "?"; // a card that the page has not been told
const [RANKS, SUITS, KING] = ["A23456789TJQK", "CDHS", 13];

const rankOf = (/** @type {string} */ card) => RANKS.indexOf(card[0]) + 1;
/** Gives a card's place in a deck that is in order. */
export const numberOf = (/** @type {string} */ card) =>
  SUITS.indexOf(card[1]) * KING + rankOf(card) - 1;
const isRed = (/** @type {string} */ suit) => "DH".includes(suit);
const topOf = (/** @type {string[]} */ pile) => pile[pile.length - 1];
const pileNamed = (/** @type {string} */ name) => Number(name.slice(1)) - 1;

/**
 * @param {any} state as the server stores it
 * @returns {Position}
 */
export function load({ face_down, face_up, stock, waste, foundations, taken_back, ...options }) {
  const cards = (/** @type {string} */ text) => (text.length ? text.split(" ") : []);
  return {
    ...options,
    down: face_down.map(cards),
    up: face_up.map(cards),
    stock: cards(stock),
    waste: cards(waste),
    foundations: [...foundations],
    takenBack: cards(taken_back),
  };
}

/**
 * @param {Position} position
 * @param {number} slot
 */
export const suitAt = ({ foundations }, slot) => SUITS[Math.floor((4 * slot) / foundations.length)];

/** @param {Position} position */
export const foundationsOf = (position) =>
  position.foundations.map((height, slot) =>
    [...RANKS.slice(0, height)].map((rank) => rank + suitAt(position, slot)),
  );

/**
 * Finds the foundation that takes this card, or gives -1.
 * @param {Position} position
 * @param {string} card
 */
export const slotFor = (position, card) =>
  position.foundations.findIndex(
    (height, slot) => suitAt(position, slot) === card[1] && height === rankOf(card) - 1,
  );

/** @param {Position} position */
export const isWon = ({ foundations }) => foundations.every((height) => height === KING);

/** @param {Position} position */
const mayRedeal = ({ unlimited, redeals }) => unlimited || redeals > 0;

/** @param {Position} position */
export function stockMove(position) {
  if (position.stock.length) return "draw";
  return position.waste.length && mayRedeal(position) ? "redeal" : "";
}

/**
 * Lists every legal move of a card. A card's most obvious move comes first.
 * @param {Position} position
 * @returns {Play[]}
 */
export function plays(position) {
  if (isWon(position)) return [];
  const lifts = liftsIn(position).filter(({ card }) => card !== UNSEEN);
  const founding = lifts.filter(
    ({ from, count, card }) => from !== "f" && count === 1 && slotFor(position, card) >= 0,
  );
  const places = position.up.map((pile, index) => ({ to: `t${index + 1}`, top: topOf(pile) }));
  places.sort((one, other) => Number(!one.top) - Number(!other.top));
  const building = places.flatMap(({ to, top }) =>
    lifts
      .filter(({ card, isWholePile }) =>
        top
          ? rankOf(card) + 1 === rankOf(top) && isRed(card[1]) !== isRed(top[1])
          : rankOf(card) === KING && !isWholePile,
      )
      .map((lift) => ({ ...lift, to })),
  );
  return [...founding.map((lift) => ({ ...lift, to: "f" })), ...building].map((play) => ({
    ...play,
    move: written(play),
  }));
}

/** @param {Omit<Play, "move">} play */
export const written = ({ from, card, to, count }) =>
  `${from}${from === "f" ? card : ""}-${to}${count > 1 ? `x${count}` : ""}`;

/** @param {Position} position */
function liftsIn(position) {
  const { up, down, waste, takeback } = position;
  const runs = up.flatMap((pile, index) =>
    pile.map((card, at) => ({
      card,
      from: `t${index + 1}`,
      count: pile.length - at,
      isWholePile: !at && !down[index].length,
    })),
  );
  const founded = takeback ? foundationsOf(position).flatMap((pile) => pile.slice(-1)) : [];
  const singles = [
    ...waste.slice(-1).map((card) => ({ card, from: "w" })),
    ...[...new Set(founded)].map((card) => ({ card, from: "f" })),
  ];
  return [...runs, ...singles.map((lift) => ({ ...lift, count: 1, isWholePile: false }))];
}

/**
 * Makes a legal move, changing the position. Returns the card that moved, if any did.
 * @param {Position} position
 * @param {string} move
 */
export function make(position, move) {
  if (move === "draw") {
    position.waste.push(...position.stock.splice(-position.draw).reverse());
    return topOf(position.waste);
  }
  if (move === "redeal") {
    Object.assign(position, { stock: position.waste.reverse(), waste: [], redeals: 0 });
    return undefined;
  }
  const [from, to, count = "1"] = move.split(/[-x]/);
  const cards = lift(position, from, Number(count));
  if (to === "f") {
    position.foundations[slotFor(position, cards[0])] += 1;
    const at = position.takenBack.indexOf(cards[0]);
    if (at >= 0) position.takenBack.splice(at, 1);
  } else position.up[pileNamed(to)].push(...cards);
  return cards[0];
}

/**
 * @param {Position} position
 * @param {string} from
 * @param {number} count
 */
function lift(position, from, count) {
  if (from === "w") return position.waste.splice(-1);
  if (from[0] === "f") {
    const card = from.slice(1);
    position.foundations[foundationsOf(position).map(topOf).lastIndexOf(card)] -= 1;
    position.takenBack.push(card);
    return [card];
  }
  const [up, down] = [position.up[pileNamed(from)], position.down[pileNamed(from)]];
  const cards = up.splice(-count);
  if (!up.length) up.push(...down.splice(-1));
  return cards;
}

/**
 * Says whether this card is as well off on a foundation as it could be in any pile.
 * @param {Position} position
 * @param {string} card
 */
const isSafe = (position, card) =>
  position.foundations.every((height, slot) => {
    const suit = suitAt(position, slot);
    const behind = suit === card[1] ? 1 : isRed(suit) === isRed(card[1]) ? 3 : 2;
    return height >= rankOf(card) - behind;
  });

/**
 * Picks which of one card's plays a tap makes, unless there is a real choice.
 * @param {Position} position
 * @param {Play[]} offered
 */
export const obvious = (position, [first, another]) =>
  another && first.to === "f" && !position.isRace && !isSafe(position, first.card)
    ? undefined
    : first;

/** @param {Position} position */
export function safePlay(position) {
  const threesCanShift = position.draw > 1 && mayRedeal(position) && position.stock.length > 0;
  return plays(position).find(
    ({ card, from, to }) =>
      to === "f" &&
      isSafe(position, card) &&
      !(from === "w" && threesCanShift) &&
      !position.takenBack.includes(card),
  )?.move;
}

/**
 * Lists moves that win from here, if the cards seen so far make that certain.
 * @param {Position} start
 */
export function finish(start) {
  if (start.down.some((pile) => pile.length) || (start.stock.length && start.redeals)) return [];
  const position = structuredClone(start);
  const moves = [];
  while (!isWon(position)) {
    const tops = [...position.up.map(topOf), topOf(position.waste)];
    const ready = tops.filter((card) => card && slotFor(position, card) >= 0);
    const at = tops.indexOf(ready.sort((one, other) => rankOf(one) - rankOf(other))[0]);
    if (!ready.length && !wasteTops(position).some((card) => slotFor(position, card) >= 0)) {
      return [];
    }
    const from = at < position.up.length ? `t${at + 1}` : "w";
    moves.push(ready.length ? `${from}-f` : stockMove(position));
    make(position, topOf(moves));
  }
  return moves;
}

/**
 * Finds the cards that come to top the waste if the stock is turned and none is played.
 * @param {Position} position
 */
function wasteTops(position) {
  const { waste, stock, draw } = position;
  const talon = [...waste, ...[...stock].reverse()];
  return talon.filter((_, at) => {
    const inThisPass = at + 1 >= waste.length && (at + 1 - waste.length) % draw === 0;
    return inThisPass || at + 1 === talon.length || (mayRedeal(position) && (at + 1) % draw === 0);
  });
}
