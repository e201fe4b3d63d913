// Reads the board's markup.

export const board = () => document.getElementById("board");
export const pileAt = (key) => document.getElementById(`pile-${key}`);
export const keyOf = (pile) => pile.id.slice("pile-".length);
export const cardsIn = (pile) => [...pile.querySelector(".cards").children];

// A card is known by where it lies, since elements come and go as boards arrive.
export function placeOf(card) {
  const pile = card.closest(".pile");
  return { key: keyOf(pile), index: cardsIn(pile).indexOf(card), code: card.dataset.card };
}

// The card and those on top of it; nothing if it is no longer there.
export function runAt({ key, index, code }) {
  const run = pileAt(key) ? cardsIn(pileAt(key)).slice(index) : [];
  return run[0]?.dataset.card === code ? run : [];
}

export function announce(text) {
  const line = document.createElement("span");
  line.textContent = `${text} `;
  document.getElementById("announcer").append(line);
  setTimeout(() => line.remove(), 10_000);
}
