// Tells the server when the table comes into view and leaves it.

import { board } from "../board/piles.js";
import { csrfToken } from "../site/token.js";
import { table } from "./showing.js";

const url = table.dataset.presence;
let seen = board().dataset.entries;

export function report(here, read = 0) {
  if (here) seen = board().dataset.entries;
  const body = new URLSearchParams({
    here: here ? "yes" : "no",
    ply: seen,
    read,
    csrfmiddlewaretoken: csrfToken(),
  });
  navigator.sendBeacon(url, body);
}

if (url) {
  report(!document.hidden);
  document.addEventListener("visibilitychange", () => report(!document.hidden));
  addEventListener("pagehide", () => report(false));
  table.addEventListener("news", ({ detail: { old } }) => {
    if (document.hidden) return;
    seen = board().dataset.entries;
    if (board().dataset.status !== old.dataset.status) report(true);
  });
}
