// Keeps what is beside the board true when a name, a mute, a block or a rematch changes.

import { board } from "../board/piles.js";
import { hear } from "../site/socket.js";
import { fetchChat } from "./chat.js";
import { refresh } from "./queue.js";
import { table } from "./showing.js";

let shown = board().dataset.people;

async function renewSide() {
  const response = await fetch(location.pathname, { headers: { "HX-Request": "true" } });
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [old, fresh] = [document, page].map((each) => each.getElementById("players"));
  if (old && fresh) old.replaceWith(fresh);
  document.title = page.title;
}

hear((/** @type {{topic: string, id?: string}} */ { topic, id }) => {
  if (topic === "people") fetchChat();
  if (topic === "people" || (topic === "verdict" && id === table.dataset.match)) refresh();
});

table.addEventListener("news", () => {
  if (board().dataset.people === shown) return;
  shown = board().dataset.people;
  fetchChat();
  renewSide().catch(() => {
    shown = undefined; // so that the next board tries again
  });
});
