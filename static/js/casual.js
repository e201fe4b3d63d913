// A casual game's table. Its moves are made here at once, and the server has them when it can.

import "./table.js";
import { all, board } from "./board/piles.js";
import { swapIn } from "./board/requests.js";
import { announce } from "./board/telling.js";
import { keepForOffline } from "./casual/device.js";
import { draw, given } from "./casual/drawing.js";
import { after, bare } from "./casual/history.js";
import { entriesOf, positionOf } from "./casual/playing.js";
import { ask, saveSome, tell } from "./casual/saving.js";
import { isAtRisk, read, unsavedIn, write } from "./casual/store.js";
import { nameOf } from "./klondike/piles.js";
import { isWon, make } from "./klondike/rules.js";
import { words } from "./site/words.js";
import { celebrate } from "./table/celebration.js";
import { playingTime, runClockFrom } from "./table/clock.js";
import { isLost } from "./table/connection.js";
import { refresh, runAheadWith } from "./table/queue.js";
import { expectWith, redraw, table, truth } from "./table/showing.js";
import { soundOf } from "./table/sound.js";

const { id, urls } = given.game;
const safeCards = /** @type {HTMLInputElement} */ (document.querySelector("[name=aid]"));
const cardsOn = (/** @type {HTMLElement} */ root) =>
  all(root, ".pile").map((pile) => all(pile, ".card").map((card) => card.dataset.card));

/** @param {import("./casual/history.js").Game} game */
function afresh(game) {
  return { game, entries: [], saved: game.ply, seconds: playingTime(), aid: read(id)?.aid };
}

/** @type {import("./casual/store.js").Kept} */
let kept = read(id) ?? afresh(given.game);
let heardAt = -1; // The server's ply is known to be this, where the page itself may be an old copy.
let isVoid = false; // The server has refused these moves.
let hasSaved = false;
/** @type {WeakMap<HTMLElement, HTMLElement>} */
const copies = new WeakMap(); // of the server's boards, to draw on

const plyHere = () => kept.game.ply + kept.entries.length;
const plyThere = () => Number(truth().dataset.ply);
const hasUnsaved = () => !isVoid && unsavedIn(kept).length > 0;
const isAhead = () => hasUnsaved() || (!isVoid && plyHere() > plyThere() && heardAt < plyThere());
const isPlaying = () => truth().dataset.status === "playing" && truth().dataset.turn === "you";
const isOutOfStep = () => isVoid || (!isAhead() && plyHere() !== plyThere());

/** @param {HTMLElement} latest */
function drawnAhead(latest) {
  const copy = copies.get(latest) ?? /** @type {HTMLElement} */ (latest.cloneNode(true));
  copies.set(latest, copy);
  copy.querySelector(".unsaved")?.remove();
  const game = after(kept.game, kept.entries);
  const position = positionOf(game);
  draw(copy, game, position);
  const won = isWon(position) && isLost() && hasUnsaved() && words("won-unsaved");
  const note = isAtRisk() && isLost() ? words("not-stored") : won;
  if (note)
    Object.assign(all(copy, ".prompt")[0], { className: "prompt advice", textContent: note });
  if (isLost() && hasUnsaved()) {
    const mark = Object.assign(document.createElement("span"), { className: "deadline unsaved" });
    mark.append(words("not-saved"));
    all(copy, ".standing")[0].append(mark);
  }
  return copy;
}

/**
 * @param {string} move
 * @param {Map<Element, DOMRect>} [from]
 * @param {string} [card]
 */
function play(move, from, card) {
  const stored = read(id);
  if (!stored && hasUnsaved()) return false; // They are on their way to a game of their own.
  kept = stored ?? kept;
  if (isOutOfStep() || !isPlaying()) return false;
  const game = after(kept.game, kept.entries);
  const entries = entriesOf(game, move, safeCards.checked);
  if (!entries.length || (card && make(positionOf(game), move) !== card)) return false;
  kept = { ...kept, entries: [...kept.entries, ...entries], seconds: playingTime() };
  write(kept);

  const position = positionOf(game);
  const isStep = move === "undo" || move === "redo";
  const steps = (isStep ? [] : entries.map(bare)).map((entry) => ({
    moved: make(position, entry),
    side: "near",
    ...(entry === "draw" && { turned: "" }),
  }));
  redraw(move === "finish" ? [] : steps, from);
  soundOf({ ...steps[0], entry: move, side: "near" });
  // With a connection, the server's own lines are spoken.
  if (isLost()) announce(steps.map(({ moved }) => (moved ? nameOf(moved) : "")).join(" "));
  if (isLost() && isWon(position)) celebrate();
  return true;
}

/** Resolves to whether the server answered. */
async function save() {
  const { status, board: markup, logIn } = await saveSome(kept);
  if (logIn) location.assign(logIn);
  if (!markup) return false;
  const now = read(id);
  isVoid = !now && status !== 200;
  kept = now ?? (status === 200 ? { ...kept, saved: plyHere() } : kept);
  if (status !== 200) {
    refresh(); // That board would give a reason which the player has had in better words.
    return status !== 429;
  }
  swapIn(markup, table);
  const isUpToDate = !hasUnsaved() && !isOutOfStep() && !isAhead() && isPlaying();
  if (
    isUpToDate &&
    JSON.stringify(cardsOn(drawnAhead(truth()))) !== JSON.stringify(cardsOn(truth()))
  ) {
    isVoid = true;
    tell(words("differs"));
  }
  if (!hasSaved) keepForOffline(); // This may be the player's first game, or a deal that was kept.
  hasSaved = true;
  return true;
}

/** Resolves to whether the server answered. */
async function fetchGame() {
  const game = (await ask(urls.game))?.data;
  const stored = read(id);
  if (!game) return false;
  if (game.ply < plyThere()) {
    location.reload(); // The site has gone back to a backup.
    return false;
  }
  kept = stored && unsavedIn(stored).length ? stored : afresh(game);
  [isVoid, heardAt] = [false, -1];
  write(kept);
  redraw();
  return true;
}

/** Resolves to whether the server answered. */
async function saveSwitch() {
  const { aid } = kept;
  const answer = await ask(`${safeCards.form?.action}`, { aid: `${aid}`, ahead: "on" });
  if (!answer?.text.includes('id="board"')) return false;
  if (kept.aid === aid) kept = { ...(read(id) ?? kept), aid: undefined };
  write(kept);
  keepForOffline(); // The kept page has the switch as it was.
  return true;
}

/** @param {Event} event */
function flip(event) {
  event.stopPropagation(); // switches.js would have the server play the safe cards.
  kept = { ...(read(id) ?? kept), aid: safeCards.checked ? safeCards.value : "" };
  write(kept);
  if (safeCards.checked) play("safe");
  refresh();
}

safeCards.addEventListener("change", flip);
if (kept.aid !== undefined) safeCards.checked = Boolean(kept.aid);
if (read(id) && !hasUnsaved() && plyHere() <= given.game.ply) {
  kept = afresh(given.game); // The game may have gone on elsewhere.
  write(kept);
}
runClockFrom(kept.seconds);
expectWith((latest) => (isAhead() && isPlaying() ? drawnAhead(latest) : latest));
runAheadWith({
  play,
  hasWork: () => hasUnsaved() || (isPlaying() && (isOutOfStep() || kept.aid !== undefined)),
  work: () => (hasUnsaved() ? save() : isOutOfStep() ? fetchGame() : saveSwitch()),
  heard: () => {
    heardAt = plyThere();
  },
});
if (isAhead()) {
  board().dataset.replaying = ""; // The cards needn't fly to where the player left them.
  redraw();
}

addEventListener("storage", () => {
  [kept, heardAt] = [read(id) ?? kept, -1];
  redraw();
});
