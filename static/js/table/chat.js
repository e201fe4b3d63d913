// New messages are added to the list. The form is left alone, so a half-typed message is safe.

import { patch } from "../board/patch.js";
import { hear } from "../site/socket.js";
import { table } from "./moves.js";

const chat = document.getElementById("chat");
const list = document.getElementById("conversation");
const toEnd = () => (list.scrollTop = list.scrollHeight);

async function fetchMessages() {
  const response = await fetch(chat.dataset.url, { headers: { "HX-Request": "true" } });
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const known = list.querySelectorAll("[id]").length;
  const newest = fresh.querySelector("#conversation [id]:not(.mine):last-child");
  const isNews = newest && !document.getElementById(newest.id);
  patch(list, fresh.getElementById("conversation"));
  const [say, mayNow] = [document, fresh].map((each) => each.getElementById("say"));
  if (!say.matches("form") || !mayNow.matches("form")) {
    say.replaceWith(mayNow);
    htmx.process(mayNow);
  }
  if (list.querySelectorAll("[id]").length !== known || isNews) toEnd();
  if (isNews && chat.getBoundingClientRect().top > innerHeight) pointTo(newest);
}

export function fetchChat() {
  if (chat && !chat.hidden) fetchMessages().catch(() => {}); // the next catch-up tries again
}

// On a phone the chat is out of sight, under the table.
function pointTo(message) {
  const toast = Object.assign(document.createElement("p"), { className: "toast", ariaHidden: "true" });
  toast.textContent = message.textContent.replace(/\s+/g, " ").trim().slice(0, 80);
  toast.onclick = () => chat.scrollIntoView();
  document.getElementById("toasts").replaceChildren(toast);
  setTimeout(() => toast.remove(), 6000);
}

if (chat) {
  toEnd();
  chat.addEventListener("htmx:afterSettle", toEnd);
  hear(({ topic, id }) => {
    const changed = topic === "catch-up" || (topic === "chat" && id === table.dataset.match);
    if (changed) fetchChat();
  });
}
