// Plays a casual game by the browser's rules.

import { finish, load, make, plays, safePlay, stockMove } from "../klondike/rules.js";
import { bare, stepsOf } from "./history.js";

/** @typedef {import("./history.js").Game} Game */

/** @param {Game} game */
export function positionOf({ start, line, step }) {
  const position = load(start);
  for (const entry of line.slice(0, step)) make(position, bare(entry));
  return position;
}

/**
 * Lists the entries that a move adds to the history, or none if it is not allowed.
 * @param {Game} game
 * @param {string} move or "finish", or "safe" for the safe cards alone
 * @param {boolean} playsSafeCards
 * @returns {string[]}
 */
export function entriesOf(game, move, playsSafeCards) {
  const entries = unbounded(game, move, playsSafeCards);
  return game.ply + entries.length <= game.lastPly ? entries : [];
}

/** @type {typeof entriesOf} */
function unbounded(game, move, playsSafeCards) {
  const position = positionOf(game);
  const legal = [...plays(position).map((play) => play.move), stockMove(position)];
  if (move === "finish") return finish(position).map((each) => `+${each}`);
  if (move === "undo" || move === "redo") return stepsOf(game, move);
  const entries = [];
  let next = move === "safe" ? safePlay(position) : legal.find((each) => each === move);
  while (next) {
    entries.push(entries.length || move === "safe" ? `+${next}` : next);
    make(position, next);
    next = playsSafeCards ? safePlay(position) : undefined;
  }
  return entries;
}
