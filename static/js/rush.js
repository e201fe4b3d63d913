// A table of Klondike Rush. The player's moves show at once, and a rival's come on the socket.

import "./table.js";
import { all, board, stockOf } from "./board/piles.js";
import { announce } from "./board/telling.js";
import { filled, nameOf } from "./klondike/piles.js";
import { plays } from "./klondike/rules.js";
import { draw, say } from "./rush/drawing.js";
import { confirm, hasUnmade, play, replay, send, unsend } from "./rush/racing.js";
import { applyChanges, hearChange, readShared, shared } from "./rush/shared.js";
import "./rush/timers.js";
import { hearFirst } from "./site/socket.js";
import { words } from "./site/words.js";
import { fetchChat } from "./table/chat.js";
import { refresh, runAheadWith } from "./table/queue.js";
import { expectWith, redraw, table, truth } from "./table/showing.js";

const WITHOUT_A_SOCKET = 1_500; // between looks at the board
const SETTLES_IN = 500;

const isRacing = () => truth().dataset.status === "playing" && Boolean(shared());
const scoring = () => plays(replay().position).filter(({ to }) => to === "f");

readShared();
expectWith((latest) => (isRacing() ? draw(latest, replay()) : latest));
runAheadWith({ play, hasWork: hasUnmade, work: send, heard: unsend });

table.addEventListener("arrived", (event) => {
  const { old } = /** @type {CustomEvent} */ (event).detail;
  confirm(Number(truth().dataset.ply) - Number(old.dataset.ply));
  readShared();
  applyChanges();
  const [refusal] = isRacing() ? all(truth(), ".refusal") : [];
  if (refusal) say(`${refusal.textContent}`); // There it outlasts the next board.
  refusal?.replaceChildren();
  if (old.dataset.status === "waiting" && isRacing()) {
    document.getElementById("invite")?.remove();
    fetchChat();
  }
});

// A player with a keyboard has no time to look for the cards.
function goToTheCards() {
  if (document.activeElement !== document.body || !isRacing()) return;
  const [tap] = all(stockOf("near") ?? board(), ".tap");
  tap?.focus({ preventScroll: true, focusVisible: false });
}
goToTheCards();
table.addEventListener("news", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.old.querySelector(".room")) goToTheCards();
});

// The room's buttons move as it changes, and the second of a double tap must press none of them.
table.addEventListener("click", ({ target }) => {
  const room = /** @type {Element} */ (target).closest("button")?.closest(".room");
  room?.animate({ pointerEvents: ["none", "none"] }, SETTLES_IN);
});

// The table's own listener then finds that it is up to date, and fetches nothing.
hearFirst((message) => {
  if (message.id !== table.dataset.match || !message.change || !isRacing()) return;
  const before = scoring().map(({ card }) => card);
  if (!hearChange(message)) return;
  redraw();
  // A screen reader could not keep up with every rival's card, so it hears only of a new play.
  const now = truth().dataset.turn === "you" ? scoring() : [];
  for (const { card } of now.filter(({ card }) => !before.includes(card)))
    announce(filled(words("can-score"), { card: nameOf(card) }));
});

setInterval(() => {
  const isLive = ["waiting", "playing"].includes(`${truth().dataset.status}`);
  if (isLive && document.documentElement.dataset.socket === "closed" && !document.hidden) refresh();
}, WITHOUT_A_SOCKET);
