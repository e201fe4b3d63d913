// Runs the playing-time clock between the server's readings of it.

import { all, board } from "../board/piles.js";
import { table, truth } from "./showing.js";

const reading = () => Number(all(truth(), "[data-seconds]")[0]?.dataset.seconds ?? 0);

let seconds = reading();

export const playingTime = () => seconds;

/** @param {number} time in seconds, which may be more than the server has heard of */
export function runClockFrom(time) {
  seconds = Math.max(seconds, time);
  show();
}

function show() {
  const [clock] = all(board(), "[data-seconds]");
  if (!clock || board().dataset.status !== "playing") return;
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ number) => String(number).padStart(2, "0");
  clock.textContent = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

if (table.dataset.presence) {
  table.addEventListener("news", () => runClockFrom(reading()));
  table.addEventListener("redrawn", show);
  setInterval(() => {
    if (!document.hidden) seconds += 1;
    show();
  }, 1000);
}
