// Tells the server while the table is open and in view, and runs the playing-time clock.

import { board } from "../board/piles.js";
import { table } from "./showing.js";

const REPORT_EVERY = 20_000;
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
  setInterval(() => document.hidden || report(true), REPORT_EVERY);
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
