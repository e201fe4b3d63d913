// Keeps the server's last board, and draws it.

import { animate } from "../board/motion.js";
import { patch } from "../board/patch.js";
import { all, board } from "../board/piles.js";
import { announce } from "../board/telling.js";

export const table = /** @type {HTMLElement} */ (document.getElementById("table"));

let latest = /** @type {HTMLElement} */ (board().cloneNode(true));
let told = latest; // the last board whose news the player has had
let paused = false;
let expected = (/** @type {HTMLElement} */ served) => served;

/** @param {typeof expected} ahead gives the board to draw in place of the server's */
export function expectWith(ahead) {
  expected = ahead;
}

/** The board without our guesses. */
export const truth = () => latest;
export const revision = () => Number(latest.dataset.revision);

/**
 * @param {string} name
 * @param {object} [detail]
 */
const fire = (name, detail) => table.dispatchEvent(new CustomEvent(name, { detail }));

table.addEventListener("board", (event) => {
  const fresh = /** @type {CustomEvent<HTMLElement>} */ (event).detail;
  if (Number(fresh.dataset.revision) < revision()) return;
  const old = latest;
  latest = fresh;
  const [wasWaiting, isWaiting] = [old, fresh].map(({ dataset }) => dataset.status === "waiting");
  // A race can't wait for a new page.
  const raceBegins = old.querySelector(".room") && fresh.querySelector(".felt");
  if (wasWaiting && !isWaiting && !raceBegins) return reloadWhenSeen();
  fire("arrived", { old });
  if (!paused) show(Infinity);
});

/** @param {number} unseen */
function show(unseen) {
  const old = told;
  told = latest;
  const lines = all(document, "#log li").reverse();
  const news = lines.filter((line) => Number(line.dataset.number) > Number(old.dataset.entries));
  // The log holds only the latest moves, so the cards of a long finish simply cascade.
  const cascade =
    "solo" in latest.dataset && news.length < Number(latest.dataset.ply) - Number(old.dataset.ply);
  redraw(unseen && !cascade ? news.slice(-unseen).map((line) => line.dataset) : []);
  fire("news", { old, news });
}

/** Boards that arrive are kept, but not drawn. */
export function pause() {
  paused = true;
}

/** @param {number} unseen how many of the latest moves the player has yet to see */
export function resume(unseen) {
  paused = false;
  show(unseen);
}

// Opening a table counts as seeing its news, so a tab that is out of sight must wait.
function reloadWhenSeen() {
  if (document.hidden)
    document.addEventListener("visibilitychange", reloadWhenSeen, { once: true });
  else location.reload();
}

/**
 * @param {import("../board/motion.js").Step[]} steps
 * @param {Map<Element, DOMRect>} [from] where cards that were dropped by hand set out from
 */
export function redraw(steps = [], from = undefined) {
  if (paused) return;
  const turnsRound = board().dataset.seat !== latest.dataset.seat;
  const change = () => {
    patch(board(), expected(latest));
    fire("patched");
  };
  if ("replaying" in board().dataset) change();
  else animate(change, { steps, from, turnsRound });
  fire("redrawn");
}

/** @param {string} text */
export function complain(text) {
  const [prompt] = all(board(), ".prompt");
  if (prompt.textContent !== text) announce(text);
  prompt.textContent = text;
  prompt.classList.add("refusal");
}
