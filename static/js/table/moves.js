// Sends moves one at a time, each stamped with the ply of the last reply, and shows what comes back.

import { animate } from "../board/motion.js";
import { patch } from "../board/patch.js";
import { announce, board, cardsIn, keyOf, pileAt, runAt } from "../board/piles.js";
import { askForBoard } from "../board/requests.js";

const MOST_QUEUED = 30;
export const table = document.getElementById("table");
const form = document.getElementById("play");

let truth = board().cloneNode(true); // the server's last board, without our guesses
let waiting = []; // the request in flight is not among them
let busy = false;
let catchUp = false;
let lost = false; // the board says that there is no connection

const isBusy = () => busy === "move" || waiting.length > 0;
const fire = (name, detail) => table.dispatchEvent(new CustomEvent(name, { detail }));

// Moves a card, and those on it, at once. The reply confirms that or takes it back.
export function moveCards(place, pile, move, from) {
  const run = runAt(place);
  if (!run.length || waiting.length >= MOST_QUEUED) return;
  const request = { values: { move }, place, size: run.length, to: keyOf(pile) };
  animate(() => guess(request), { from });
  send(request);
}

// Presses a button of the board. Only some may be pressed ahead of a reply.
export function press(button) {
  const { value } = button;
  if (isBusy() && !("queues" in button.dataset)) return;
  send({ url: button.getAttribute("formaction"), values: value ? { move: value } : {}, button: value });
}

export function send(request) {
  if (waiting.length < MOST_QUEUED) waiting.push(request);
  work();
}

export function refresh() {
  catchUp = true;
  work();
}

function guess({ place, size, to }) {
  const run = runAt(place);
  if (run.length === size) pileAt(to).querySelector(".cards").append(...run);
}

// Whether the true board still has the card, or the button, that a request was made with.
function stillStands({ place, size, button }) {
  if (button) return truth.querySelector(`[name=move][value="${button}"]:enabled`);
  if (!place) return true;
  const run = cardsIn(truth.querySelector(`#pile-${place.key}`)).slice(place.index);
  return run[0]?.dataset.card === place.code && run.length === size;
}

async function work() {
  if (busy) return;
  while (waiting.length || catchUp) {
    busy = waiting.length ? "move" : "refresh";
    table.ariaBusy = String(isBusy());
    await (waiting.length ? post(waiting.shift()) : get());
  }
  busy = false;
  table.ariaBusy = "false";
}

async function post(request) {
  if (!stillStands(request)) return redraw();
  const values = { ...request.values, ply: truth.dataset.ply };
  const status = await askForBoard("POST", request.url ?? form.action, { source: form, values });
  if (status === 200) return;
  waiting = [];
  redraw();
  if (![409, 422, 429].includes(status)) {
    // The move may or may not have been made. Only the server knows.
    complain(status ? "That didn't work. Please try again." : "No signal. That may not have been played.");
    lost = !status;
    setTimeout(refresh, 2000);
  }
}

async function get() {
  catchUp = false;
  const url = `${table.dataset.board}?unless=${truth.dataset.stamp}`;
  const { ply } = truth.dataset;
  const status = await askForBoard("GET", url, { source: table });
  if (truth.dataset.ply !== ply && waiting.length) {
    // Those moves were meant for a position that has gone.
    waiting = [];
    redraw();
    return complain("The match had moved on, so that wasn't played. This is how it stands.");
  }
  if (status === 403 || status === 404) location.reload();
  else if (status !== 200 && status !== 204) {
    complain("No connection. The board will catch up by itself.");
    lost = true;
  } else if (lost) redraw();
}

table.addEventListener("board", ({ detail }) => show(detail));

function show(fresh) {
  if (Number(fresh.dataset.revision) < Number(truth.dataset.revision)) return;
  const old = truth;
  truth = fresh;
  if (old.dataset.status === "waiting" && fresh.dataset.status !== "waiting") return reloadWhenSeen();
  if (fresh.querySelector(".refusal:not(:empty)")) waiting = [];
  const lines = [...document.querySelectorAll("#log li")].reverse();
  const news = lines.filter((line) => Number(line.dataset.number) > Number(old.dataset.ply));
  // The log holds only the latest moves, so the cards of a long finish simply cascade.
  const cascade = "solo" in fresh.dataset && news.length < fresh.dataset.ply - old.dataset.ply;
  redraw(cascade ? [] : news.map((line) => line.dataset));
  fire("news", { old, news });
}

// Opening a table counts as seeing its news, so a tab that is out of sight must wait.
function reloadWhenSeen() {
  if (document.hidden) document.addEventListener("visibilitychange", reloadWhenSeen, { once: true });
  else location.reload();
}

function redraw(steps = []) {
  lost = false;
  fire("redrawing");
  const change = () => {
    patch(board(), truth);
    waiting.filter(({ place }) => place).forEach(guess);
  };
  animate(change, { steps: () => steps });
  fire("redrawn");
}

function complain(text) {
  const prompt = board().querySelector(".prompt");
  if (prompt.textContent !== text) announce(text);
  prompt.textContent = text;
  prompt.classList.add("refusal");
}

export const revision = () => Number(truth.dataset.revision);
