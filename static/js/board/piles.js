// Reads the board's markup. It knows piles by their roles, and no game's notation.

/** @typedef {{ key: string, index: number, code: string | undefined }} Place */

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export const all = (root, selector) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

export const board = () => /** @type {HTMLElement} */ (document.getElementById("board"));

/** @param {string} key */
export const pileAt = (key) => document.getElementById(`pile-${key}`);

/** @param {Element} pile */
export const keyOf = (pile) => pile.id.slice("pile-".length);

/** @param {Element} pile */
export const cardsIn = (pile) => all(pile, ".cards > *");

/** @param {string} side "near" or "far" */
export const stockOf = (side) => all(board(), `[data-role=stock][data-side=${side}]`).at(0);

/** @param {Element} card */
export const pileOf = (card) => /** @type {HTMLElement} */ (card.closest(".pile"));

/**
 * A card is known by where it lies, since elements come and go as boards arrive.
 * @param {HTMLElement} card
 * @returns {Place}
 */
export function placeOf(card) {
  const pile = pileOf(card);
  return { key: keyOf(pile), index: cardsIn(pile).indexOf(card), code: card.dataset.card };
}

/**
 * The card and those on top of it; nothing if it is no longer there.
 * @param {Place} place
 */
export function runAt({ key, index, code }) {
  const pile = pileAt(key);
  const run = pile ? cardsIn(pile).slice(index) : [];
  return run[0]?.dataset.card === code ? run : [];
}

/**
 * The piles that the server offers for a card, the most obvious first, each with its move.
 * @param {HTMLElement} card
 */
export function offersFor(card) {
  const moves = card.dataset.moves?.split(" ") ?? [];
  return (card.dataset.to ?? "").split(" ").flatMap((key, index) => {
    const pile = pileAt(key);
    return pile ? [{ pile, move: moves[index] }] : [];
  });
}

/**
 * The offer that one tap takes, if the card has no real choice.
 * @param {HTMLElement} card
 */
export const tapOfferFor = (card) =>
  offersFor(card).find(({ pile }) => keyOf(pile) === card.dataset.tap);
