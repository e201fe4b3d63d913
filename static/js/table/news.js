// Hears that the match has changed, fetches the board, and tells the player what happened.

import { board } from "../board/piles.js";
import { announce, headlineOf, textOf } from "../board/telling.js";
import { askForBoards, follow, hear } from "../site/socket.js";
import { celebrate } from "./celebration.js";
import { hearOf, refresh, send } from "./queue.js";
import { closeSheet } from "./sheets.js";
import { table } from "./showing.js";
import { sound, soundOf } from "./sound.js";
import { compare } from "./touch.js";

const id = table.dataset.match;
let isMenuStale = false;

// Players hear of their matches unasked.
if (table.dataset.presence) askForBoards(id);
else follow(`match.${id}`);
hear((message) => {
  if (message.topic === "catch-up") refresh();
  if (message.topic === "catch-up" && isMenuStale) renewMenu();
  if (message.id !== id) return;
  if (message.topic === "match") hearOf(message.revision, message.board);
  if (message.topic === "presence") refresh();
  if (message.topic === "table") compare(message);
});
table.addEventListener("frame", ({ detail }) => "entry" in detail && soundOf(detail));

function renewMenu() {
  isMenuStale = false;
  const where = { source: "#about", target: "#about", select: "#about", swap: "outerHTML" };
  htmx.ajax("GET", location.pathname, where).catch(() => {
    isMenuStale = true;
  });
}

const factsOn = (root) => [...root.querySelectorAll("[data-news]")].map(({ dataset }) => dataset.news);

table.addEventListener("news", ({ detail: { old, news } }) => {
  const now = board();
  const changed = (selector) => textOf(now, selector) !== textOf(old, selector);
  const refused = textOf(now, ".refusal");
  const said = [
    ...news.map((line) => line.textContent),
    !("solo" in now.dataset) && changed(".headline") && !now.querySelector("#result") && headlineOf(now),
    old.querySelector("#result") && changed(".verdict .primary") && textOf(now, ".verdict .primary"),
    ...factsOn(now).filter((fact) => !factsOn(old).includes(fact)),
    changed(".verdict h3") && textOf(now, ".verdict h3"),
    (refused || now.querySelector(".advice:not(.outlook)") || changed(".prompt")) && textOf(now, ".prompt"),
    changed(".tip span") && textOf(now, ".tip span"),
  ].filter(Boolean);
  if (said.length) announce(said.join(" "));

  if ("won" in now.dataset && !("won" in old.dataset)) celebrate();
  else if (refused) sound("refusal");
  else if (now.dataset.turn === "you" && old.dataset.turn === "them") sound("turn");
  else if (news.length && !document.getElementById("klondike")) soundOf(news[0].dataset);

  if (now.dataset.status !== old.dataset.status) {
    if (!document.activeElement.closest("#chat")) closeSheet();
    renewMenu();
  }
});

document.addEventListener("click", (event) => {
  if (!event.target.matches("[data-acts-on-board]")) return;
  event.preventDefault();
  send({ url: event.target.formAction, values: {}, onlyAsks: "onlyAsks" in event.target.dataset });
  closeSheet();
});
