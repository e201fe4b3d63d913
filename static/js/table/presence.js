// Tells the server when the table comes into view and leaves it, and runs the playing-time clock.

import { board } from "../board/piles.js";
import { table } from "./showing.js";

const url = table.dataset.presence;
let seen = board().dataset.ply;

export function report(here, read = 0) {
  if (here) seen = board().dataset.ply;
  const body = new URLSearchParams({
    here: here ? "yes" : "no",
    ply: seen,
    read,
    csrfmiddlewaretoken: document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1],
  });
  navigator.sendBeacon(url, body);
}

let seconds = 0;
function readClock() {
  seconds = Number(board().querySelector("[data-seconds]")?.dataset.seconds);
}

function showClock() {
  const clock = board().querySelector("[data-seconds]");
  if (!clock || board().dataset.status !== "playing") return;
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  clock.textContent = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

if (url) {
  report(!document.hidden);
  document.addEventListener("visibilitychange", () => report(!document.hidden));
  addEventListener("pagehide", () => report(false));
  table.addEventListener("news", ({ detail: { old } }) => {
    readClock();
    showClock();
    if (document.hidden) return;
    seen = board().dataset.ply;
    if (board().dataset.status !== old.dataset.status) report(true);
  });

  readClock();
  table.addEventListener("redrawn", showClock);
  setInterval(() => {
    if (!document.hidden) seconds += 1;
    showClock();
  }, 1000);
}
