// Plays positions out on the table, one after another. Any tap or key skips to the end.

import { animate } from "../board/motion.js";
import { patch } from "../board/patch.js";
import { board } from "../board/piles.js";
import { table } from "./showing.js";

const DOUBLE_TAP = 500;

/** @type {AbortController | undefined} */
let playing;
let tappedAt = -Infinity;
let hasSkipped = false; // with that tap

/** Returns nothing if something is being played out already. */
export function begin() {
  if (playing) return undefined;
  playing = new AbortController();
  return playing;
}

export function end() {
  playing = undefined;
}

/**
 * @param {HTMLElement[]} frames each with the parts of the board that it changes
 * @param {HTMLElement} base the board for the other parts
 * @param {number} beat
 * @param {AbortSignal} signal
 */
export async function playOut(frames, base, beat, signal) {
  for (const frame of frames) {
    if (signal.aborted) break;
    if ("entry" in frame.dataset) animate(() => draw(frame, base), { steps: [frame.dataset] });
    else draw(frame, base);
    await rest(beat, signal);
  }
}

/**
 * @param {HTMLElement} frame
 * @param {HTMLElement} base
 */
function draw(frame, base) {
  const then = /** @type {HTMLElement} */ (base.cloneNode(true));
  then.dataset.replaying = "";
  then.querySelector(".verdict")?.remove();
  for (const part of [...frame.children]) {
    then.querySelector(`.${part.classList[0]}`)?.replaceWith(part);
  }
  table.dispatchEvent(new CustomEvent("frame", { detail: frame.dataset }));
  patch(board(), then);
}

/**
 * @param {number} time
 * @param {AbortSignal} signal
 */
export function rest(time, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, signal.aborted ? 0 : time);
    signal.onabort = resolve;
  });
}

/** @param {Event} event */
function skip(event) {
  const isClick = event.type === "click";
  const isSecondTap = isClick && event.timeStamp - tappedAt < DOUBLE_TAP;
  const isStale = "replaying" in board().dataset || (isSecondTap && hasSkipped);
  if (isClick) [tappedAt, hasSkipped] = [isSecondTap ? -Infinity : event.timeStamp, isStale];
  if (/** @type {Element} */ (event.target).closest?.("[data-sheet]")) return;
  // The second half of a double tap on the player's own move is not meant to hurry anything.
  if (!isSecondTap) playing?.abort();
  if (!isStale) return;
  // It was aimed at cards that are no longer there.
  event.stopImmediatePropagation();
  if (isClick) event.preventDefault();
}

table.addEventListener("click", skip, { capture: true });
addEventListener("keydown", skip, { capture: true });
document.addEventListener("visibilitychange", () => document.hidden && playing?.abort());
