// Keeps casual games on this device, where they outlast a reload and all tabs share them.
// localStorage is the one store that plain http has too, and that is written before a tap is over.

import { ifAllowed } from "../site/storage.js";

/**
 * @typedef {object} Kept
 * @property {import("./history.js").Game} game as the server once gave it
 * @property {string[]} entries made since
 * @property {number} saved the ply up to which the server has them
 * @property {number} seconds of play, at the last of them
 * @property {string} [aid] the switch's value, or "" for off, until the server has heard of it
 */

const PREFIX = "casual ";

/** @type {Map<string, Kept>} */
const unstored = new Map(); // The storage is full, or the browser refuses it.

/**
 * @param {string} id
 * @returns {Kept | undefined}
 */
export const read = (id) =>
  unstored.get(id) ?? ifAllowed((storage) => JSON.parse(storage[PREFIX + id]));

/** @param {Kept} kept */
export function write(kept) {
  const { id } = kept.game;
  unstored.set(id, kept);
  ifAllowed((storage) => {
    storage.setItem(PREFIX + id, JSON.stringify(kept));
    unstored.delete(id);
  });
}

/** @param {string} id */
export function forget(id) {
  unstored.delete(id);
  ifAllowed((storage) => storage.removeItem(PREFIX + id));
}

export function allKept() {
  const keys = (ifAllowed(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  const ids = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unstored.keys()]);
  return [...ids].flatMap((id) => read(id) ?? []);
}

/** @param {Kept} kept */
export const unsavedIn = ({ game, entries, saved }) => entries.slice(saved - game.ply);

export const isAtRisk = () => [...unstored.values()].some((kept) => unsavedIn(kept).length);

addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
