// While a player waits for their opponent: how to keep their seat, and to hear of their next turn.

import { all, board } from "../board/piles.js";
import { clearNotificationsOf, wayToBeTold } from "../site/notifications.js";
import { table } from "./showing.js";

const DAY = 24 * 60 * 60 * 1000;
const [offer] = all(table, "#offer");

function chooseWays() {
  const has = (/** @type {string} */ way) => offer.querySelector(`[data-way=${way}]`);
  // One who gets mail already has no "title", and needs no other way.
  const best = has("title") && (wayToBeTold() || (has("mail") ? "mail" : "title"));
  const closed = (localStorage.closedOffers ?? "").split(" ");
  const isPutOff = Date.now() < Number(localStorage.offersPutOffUntil);
  const parts = all(offer, "[data-way]");
  for (const part of parts) {
    const { way } = part.dataset;
    part.hidden = !(way === "seat" || way === best) || isPutOff || closed.includes(way);
  }
  return parts.filter((part) => !part.hidden).map((part) => part.dataset.way);
}

if (offer) {
  let ways = chooseWays();
  const show = () => {
    const { turn, replaying } = board().dataset;
    offer.hidden = !(ways.length && turn === "them" && replaying === undefined);
  };
  table.addEventListener("news", show);
  for (const button of all(offer, "[data-dismiss]")) {
    button.onclick = () => {
      if (button.dataset.dismiss === "always") {
        localStorage.closedOffers = [localStorage.closedOffers, ...ways].join(" ");
      } else {
        localStorage.offersPutOffUntil = Date.now() + DAY;
      }
      ways = [];
      show();
    };
  }
  show();
}

const clear = () =>
  document.hidden || clearNotificationsOf(`${table.dataset.match}`).catch(() => {});
document.addEventListener("visibilitychange", clear);
addEventListener("focus", clear);
clear();
