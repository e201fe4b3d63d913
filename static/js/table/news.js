// Hears that the match has changed, fetches the board, and tells the player what happened.

import { celebrate } from "../board/cascade.js";
import { announce, board } from "../board/piles.js";
import { follow, hear } from "../site/socket.js";
import { isBusy, refresh, send } from "./moves.js";
import { closeSheet } from "./sheets.js";
import { revision, table } from "./showing.js";
import { sound } from "./sound.js";

// However the socket fails, the board is never more than this far behind.
const POLL_EVERY = 20_000;
const id = table.dataset.match;
let heard = 0;

if (!table.dataset.presence) follow(`match.${id}`); // players hear of their matches unasked
hear((message) => {
  if (message.topic === "match" && message.id === id) {
    heard = Math.max(heard, message.revision);
    // Our own move's reply may be about to bring this very board.
    if (!isBusy() && heard > revision()) refresh();
  } else if (message.topic === "catch-up" || (message.topic === "presence" && message.id === id)) {
    refresh();
  }
});
setInterval(() => document.hidden || refresh(), POLL_EVERY);

function textOf(root, selector) {
  const part = root.querySelector(selector);
  return part?.dataset.spoken ?? part?.textContent.trim() ?? "";
}

table.addEventListener("news", ({ detail: { old, news } }) => {
  const now = board();
  const changed = (selector) => textOf(now, selector) !== textOf(old, selector);
  const refused = textOf(now, ".refusal");
  const said = [
    ...news.map((line) => line.textContent),
    !("solo" in now.dataset) && changed(".headline") && !now.querySelector("#result") && `${textOf(now, ".headline")}.`,
    changed(".verdict h3") && textOf(now, ".verdict h3"),
    (refused || changed(".prompt")) && textOf(now, ".prompt"),
    changed(".tip span") && textOf(now, ".tip span"),
  ].filter(Boolean);
  if (said.length) announce(said.join(" "));

  if ("won" in now.dataset && !("won" in old.dataset)) {
    celebrate();
    sound("win");
  } else if (refused) sound("refusal");
  else if (now.dataset.turn === "you" && old.dataset.turn === "them") sound("turn");
  else if (news.length) sound("card");

  if (now.dataset.status !== old.dataset.status) {
    if (!document.activeElement.closest("#chat")) closeSheet();
    htmx.ajax("GET", location.pathname, { source: "#about", target: "#about", select: "#about", swap: "outerHTML" });
  }
  if (heard > revision()) refresh();
});

document.addEventListener("click", (event) => {
  if (!event.target.matches("[data-acts-on-board]")) return;
  event.preventDefault();
  send({ url: event.target.formAction, values: {} });
  closeSheet();
});
