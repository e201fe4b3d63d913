// What all at the table share. It is read from the server's board, and rivals' moves then change it.

import { all } from "../board/piles.js";
import { revision, truth } from "../table/showing.js";

/**
 * @typedef {object} Shared
 * @property {number} near the seat whose cards are full size
 * @property {string[]} foundations for each, the seats that played its cards
 * @property {string[]} activities
 * @property {string[]} pictures of the rivals whose moves have yet to be drawn
 * @property {number} timeUpAt by the page's own clock
 */

/** @type {Shared | undefined} */
let known;
/** @type {Map<number, any>} */
const early = new Map(); // changes by their revision, until those before them have come

export const shared = () => /** @type {Shared} */ (known);

const fromNow = (/** @type {string | undefined} */ seconds) =>
  performance.now() + 1000 * Number(seconds);

export function readShared() {
  const sides = all(truth(), ".rush [data-sits]");
  const near = Number(sides.at(-1)?.dataset.sits);
  sides.sort((one, other) => Number(one.dataset.sits) - Number(other.dataset.sits));
  known = sides.length
    ? {
        near,
        foundations: all(truth(), "[data-role=foundation]").map(({ dataset }) => dataset.by ?? ""),
        activities: sides.map(({ dataset }) => `${dataset.activity}`),
        pictures: [],
        timeUpAt: fromNow(truth().dataset.timeLeft),
      }
    : undefined;
}

/**
 * Returns whether the table has changed.
 * @param {import("../site/socket.js").Message} message
 */
export function hearChange({ revision: at, change }) {
  early.set(Number(at), { ...change, timeUpAt: fromNow(change.timeLeft) });
  return applyChanges();
}

/** It stops at a move of the near side's, as only a board has all of their cards. */
export function applyChanges() {
  const first = revision();
  for (const at of early.keys()) if (at <= first) early.delete(at);
  for (let next = early.get(first + 1); known && next; next = early.get(revision() + 1)) {
    const { seat, picture, foundations, activities, timeUpAt } = next;
    if (seat === known.near) break;
    Object.assign(known, { foundations, activities, timeUpAt });
    known.pictures[seat] = picture;
    truth().dataset.revision = `${revision() + 1}`;
  }
  return revision() > first;
}
