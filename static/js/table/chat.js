// New messages are added to the list. The form is left alone, so a half-typed message is safe.

import { patch } from "../board/patch.js";
import { all, board } from "../board/piles.js";
import { hear } from "../site/socket.js";
import { words } from "../site/words.js";
import { report } from "./presence.js";
import { openSheet } from "./sheets.js";
import { table } from "./showing.js";

const TOAST_LASTS = 6000;
const { htmx } = /** @type {any} */ (globalThis);
const [chat, list, unsent] = ["#chat", "#conversation", "#unsent"].map(
  (id) => all(document, id)[0],
);
let read = 0; // the id of the latest message that has been on show

const idOf = (/** @type {Element} */ message) => Number(message.id.split("-")[1]);
const unread = () => all(list, ".unread").filter((message) => idOf(message) > read);
const toEnd = () => list.scrollTo(0, list.scrollHeight);

async function fetchMessages() {
  const response = await fetch(`${chat.dataset.url}`, { headers: { "HX-Request": "true" } });
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const [newest] = all(fresh, "#conversation [id]:last-child");
  const isNews = newest && !document.getElementById(newest.id);
  patch(list, all(fresh, "#conversation")[0]);
  const [say, mayNow] = [document, fresh].map((each) => all(each, "#say")[0]);
  if (!say.matches("form") || !mayNow.matches("form")) {
    say.replaceWith(mayNow);
    htmx.process(mayNow);
  }
  if (isNews) toEnd();
  if (isNews && newest.matches(".unread") && !chat.offsetParent) pointTo(newest);
  look();
  if (isNews && !document.hidden) report(true); // so it needs no flag on other pages
}

export function fetchChat() {
  if (chat && !chat.hidden) fetchMessages().catch(() => {}); // the next catch-up tries again
}

function look() {
  const latest = unread().pop();
  if (latest && chat.offsetParent && !document.hidden) {
    read = idOf(latest);
    report(true, read);
  }
  showCount();
}

function showCount() {
  const [button] = all(board(), "[data-sheet=chat]");
  const count = unread().length;
  button?.querySelector(".unread-count")?.remove();
  if (!count) return;
  const badge = Object.assign(document.createElement("span"), { className: "unread-count" });
  badge.textContent = ` ${count}`;
  button?.append(badge);
}

/** @param {HTMLElement} message */
function pointTo(message) {
  const toast = Object.assign(document.createElement("p"), { className: "toast" });
  const [name, text] = [all(message, "b")[0], all(message, "span")[0]];
  toast.textContent = `${name.textContent}: ${text.textContent}`.slice(0, 80);
  toast.onclick = () => openSheet("chat");
  document.getElementById("toasts")?.replaceChildren(toast);
  setTimeout(() => toast.remove(), TOAST_LASTS);
}

if (chat) {
  if (
    location.hash === "#chat" &&
    !chat.hidden &&
    getComputedStyle(all(document, ".side")[0]).display === "none"
  )
    openSheet("chat");
  toEnd();
  look();
  chat.addEventListener("htmx:afterSettle", toEnd);
  chat.addEventListener("htmx:afterRequest", (event) => {
    const { status } = /** @type {CustomEvent} */ (event).detail.xhr;
    unsent.textContent = [200, 422].includes(status) ? "" : words("unsent");
  });
  table.addEventListener("redrawn", showCount);
  table.addEventListener("sheet", () => {
    toEnd();
    look();
  });
  hear((/** @type {{topic: string, id?: string}} */ { topic, id }) => {
    if (topic === "catch-up" || (topic === "chat" && id === table.dataset.match)) fetchChat();
  });
}
