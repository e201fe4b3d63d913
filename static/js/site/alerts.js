// Keeps the counts in the header and the tab's title true, and shows news as it comes.

import { notify, wouldNotify } from "./notifications.js";
import { connect, hear } from "./socket.js";

const SHOWN_FOR = 9_000;
const url = document.body.dataset.alerts;
const tableId = document.getElementById("table")?.dataset.match;

/** @type {Map<string | undefined, string>} */
const turns = new Map();
/** @type {string | undefined} */
let latest; // the time of the newest notice; undefined until the first look
/** @type {string | undefined} */
let turnHere; // at this page's table, if that has been heard since the last look began
let looking = Promise.resolve();

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
const one = (root, selector) => /** @type {HTMLTemplateElement} */ (root.querySelector(selector));

async function look() {
  turnHere = undefined;
  const response = await fetch(`${url}`, { redirect: "error" });
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const notice = one(page, "[data-notice]");
  one(document, "#alerts").replaceWith(one(page, "#alerts"));
  count();

  const time = notice?.dataset.notice ?? "";
  if (latest !== undefined && time > latest) show(notice);
  if (latest === undefined || time > latest) latest = time;
}

function count() {
  const alerts = one(document, "#alerts");
  if (turnHere) {
    const isOwed = turnHere === "you" && "betweenPeople" in one(document, "#board").dataset;
    alerts.dataset.turns = String(Number(alerts.dataset.others) + Number(isOwed));
    const pill = /** @type {DocumentFragment} */ (
      one(alerts, "[data-pill]").content.cloneNode(true)
    );
    one(pill, "b").textContent = alerts.dataset.turns;
    alerts.querySelector(".pill:not(.quiet)")?.remove();
    if (Number(alerts.dataset.turns)) alerts.prepend(pill);
  }
  const waiting = Number(alerts.dataset.turns);
  document.title = (waiting ? `(${waiting}) ` : "") + document.title.replace(/^\(\d+\) /, "");
}

/** @param {HTMLTemplateElement} notice */
function show(notice) {
  const [toast, link] = [one(notice.content, ".toast"), one(notice.content, "a")];
  const match = `${notice.dataset.match}`;
  notify(`${link.textContent}`, `${link.getAttribute("href")}`, match).catch(() => {});
  if (match === tableId) return;
  toast.classList.add("floating");
  document.querySelector(".toast.floating")?.remove();
  one(document, "#toasts").append(toast);
  setTimeout(() => toast.remove(), SHOWN_FOR);
}

if (url) {
  connect();
  hear(({ topic, id, turn, began, reload }) => {
    if (topic === "shut-out" && reload) return location.reload();
    if (topic === "match") {
      if (turn === "watching" || turns.get(id) === `${turn}${began}`) return;
      turns.set(id, `${turn}${began}`);
      // A turn at this very table changes only the count, which needs no asking for.
      if (id === tableId && (turn === "them" || (turn === "you" && !wouldNotify()))) {
        turnHere = turn;
        return count();
      }
    } else if (topic !== "inbox" && topic !== "catch-up") return;
    document.body.dispatchEvent(new Event("live:turns"));
    looking = looking.then(look).catch(() => {}); // the next catch-up tries again
  });
}

// Over the table, a message would hide the cards.
for (const toast of document.querySelectorAll(".at-table .toast:not(.lasting)")) {
  setTimeout(() => toast.remove(), SHOWN_FOR);
}
