// Puts the board into words for a screen reader, or for the voice that reads it aloud.

let gap = " ";

/** @param {string} text */
export function announce(text) {
  gap = gap === " " ? "\u00a0" : " "; // Orca skips a line that is the same as the last.
  const line = document.createElement("span");
  line.textContent = spoken(text) + gap;
  document.getElementById("announcer")?.append(line);
  setTimeout(() => line.remove(), 10_000);
}

/** @type {Record<string, string> | undefined} */
let cardNames;

/**
 * Names each card, which a voice would otherwise read as a letter and a symbol.
 * @param {string} text
 */
export function spoken(text) {
  cardNames ??= JSON.parse(document.getElementById("card-names")?.textContent ?? "{}");
  return text.replace(/\w+[♣♦♥♠]/g, (card) => cardNames?.[card] ?? card);
}

/**
 * @param {HTMLElement} root
 * @param {string} selector
 */
export function textOf(root, selector) {
  const part = root.querySelector(selector);
  return (part?.getAttribute("aria-description") ?? part?.textContent ?? "").trim();
}

/**
 * Ends it as a sentence, so that a voice pauses before the next.
 * @param {HTMLElement} root
 */
export const headlineOf = (root) => textOf(root, ".headline").replace(/[^.!?…]$/, "$&.");
