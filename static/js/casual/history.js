// A casual game's history, kept as the server keeps it. An entry is a move, an undo or a redo, and
// has a "+" before it if it followed by itself.

/**
 * @typedef {object} Game as games/casual/screens/game.py gives it
 * @property {string} id
 * @property {object} start
 * @property {string[]} line the moves in force, and then those that can be redone
 * @property {number} step
 * @property {number} undoTo
 * @property {number} ply
 * @property {number} lastPly
 * @property {number} mostAtOnce
 * @property {{ table: string, game: string, save: string, branch: string }} urls
 */

export const isAutomatic = (/** @type {string} */ entry) => entry.startsWith("+");
export const bare = (/** @type {string} */ entry) => entry.replace("+", "");

/**
 * @param {Game} game
 * @param {string[]} entries
 * @returns {Game}
 */
export function after(game, entries) {
  let { step, undoTo } = game;
  const line = [...game.line];
  for (const entry of entries) {
    if (bare(entry) === "undo") step -= 1;
    else if (bare(entry) === "redo") step += 1;
    else {
      // An automatic move is undone only together with the move that it followed.
      if (isAutomatic(entry) && step === undoTo) undoTo += 1;
      line.splice(step++, Infinity, entry);
    }
  }
  return { ...game, line, step, undoTo, ply: game.ply + entries.length };
}

/**
 * Lists the entries that an undo or a redo adds: one for a move, and one for each that followed it.
 * @param {Game} game
 * @param {"undo" | "redo"} verb
 */
export function stepsOf({ line, step, undoTo }, verb) {
  const isUndo = verb === "undo";
  const moves = isUndo ? line.slice(undoTo, step).reverse() : line.slice(step);
  const own = moves.findIndex((entry, at) => (isUndo || at) && !isAutomatic(entry));
  const length = own < 0 ? moves.length : own + Number(isUndo);
  return Array.from({ length }, (_, at) => (at ? `+${verb}` : verb));
}
