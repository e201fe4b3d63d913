// Keeps the counts in the header and the tab's title true, and shows news as it comes.

import { notify } from "./notifications.js";
import { connect, hear } from "./socket.js";

const SHOWN_FOR = 9_000;
const url = document.body.dataset.alerts;
const turns = new Map();
let latest; // the time of the newest notice; undefined until the first look
let looking = Promise.resolve();

async function look() {
  const response = await fetch(url, { redirect: "error" });
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const alerts = page.getElementById("alerts");
  const notice = alerts.querySelector("template");
  document.getElementById("alerts").replaceWith(alerts);
  const waiting = Number(alerts.dataset.turns);
  document.title = (waiting ? `(${waiting}) ` : "") + document.title.replace(/^\(\d+\) /, "");

  const time = notice?.dataset.notice ?? "";
  if (latest !== undefined && time > latest) show(notice);
  if (latest === undefined || time > latest) latest = time;
}

function show(notice) {
  const toast = notice.content.firstElementChild;
  const link = toast.querySelector("a");
  notify(link.textContent, link.getAttribute("href"), notice.dataset.match).catch(() => {});
  if (notice.dataset.match === document.getElementById("table")?.dataset.match) return;
  toast.classList.add("floating");
  document.querySelector(".toast.floating")?.remove();
  document.getElementById("toasts").append(toast);
  setTimeout(() => toast.remove(), SHOWN_FOR);
}

if (url) {
  connect();
  hear(({ topic, id, turn, began, reload }) => {
    if (topic === "shut-out" && reload) return location.reload();
    if (topic === "match") {
      if (turn === "watching" || turns.get(id) === turn + began) return;
      turns.set(id, turn + began);
    } else if (topic !== "inbox" && topic !== "catch-up") return;
    document.body.dispatchEvent(new Event("live:turns"));
    looking = looking.then(look).catch(() => {}); // the next catch-up tries again
  });
}

// Over the table, a message would hide the cards.
for (const toast of document.querySelectorAll(".at-table .toast")) {
  setTimeout(() => toast.remove(), SHOWN_FOR);
}
