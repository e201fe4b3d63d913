// Steps through a replay, or the example on a rules page. Without JavaScript the links do it.

import { animate } from "./board/motion.js";
import { patch } from "./board/patch.js";
import { board } from "./board/piles.js";
import { announce } from "./board/telling.js";
import { askForBoard } from "./board/requests.js";
import { words } from "./site/words.js";

const AUTOPLAY_PACE = 800;
const LINE_PACE = 1300;
const ADDRESS_REST = 2000; // before a change of address stops counting
const FINGER = 14; // pixels
const table = document.getElementById("table");
const moves = () => document.getElementById("moves"); // a stretch of them; an example has none
const shown = () => Number(board().dataset.ply);
const last = () => Number(board().dataset.last);

let wanted = shown();
let busy = false;
let autoplay = null;
let changesLeft = 12;
let owed = false;
let lineTimer;
let hasStepped = new URLSearchParams(location.search).has("ply");
let stale = false; // a review has found more since this board came

// One request at a time; when it is answered, the next goes to wherever is wanted by then.
async function go(ply) {
  clearTimeout(lineTimer);
  stale ||= board().hasAttribute("data-sideline");
  wanted = Math.max(0, Math.min(ply, last()));
  if (busy) return;
  busy = true;
  while (wanted !== shown() || stale) {
    stale = false;
    const asked = wanted;
    const url = `${location.pathname}?ply=${asked}&listed=${moves()?.start ?? 1}`;
    const inList = document.activeElement.closest("#listed");
    await askForBoard("GET", url, { source: table });
    if (inList && document.activeElement === document.body) moves().querySelector("[aria-current]")?.focus();
    if (shown() !== asked) {
      wanted = shown();
      play(false);
      board().querySelector(".prompt").textContent = words("not-loaded");
    }
  }
  busy = false;
}

table.addEventListener("board", ({ detail }) => show(detail));

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "findings") return;
  if (board().hasAttribute("data-sideline")) return;
  stale = true;
  go(hasStepped || !target.dataset.opensAt ? wanted : Number(target.dataset.opensAt));
});

// Plays a review's better line, a move at a time, until it ends or the reader goes elsewhere.
async function showLine(link) {
  clearTimeout(lineTimer);
  if (busy) return;
  busy = true;
  const [from, asked] = [wanted, link.search];
  await askForBoard("GET", `${location.pathname}${asked}`, { source: table });
  busy = false;
  if (wanted !== from || stale) return go(wanted);
  announce(board().querySelector(".prompt").textContent);
  const next = board().querySelector("[data-shows]");
  if (next && next.search !== asked) lineTimer = setTimeout(() => showLine(next), LINE_PACE);
}

function show(fresh) {
  const moved = Number(fresh.dataset.ply) !== shown();
  const near = Math.abs(Number(fresh.dataset.ply) - shown()) <= 12;
  const onward = Number(fresh.dataset.ply) === shown() + 1;
  const steps = onward && fresh.dataset.entry ? [fresh.dataset] : [];
  if (near) animate(() => patch(board(), fresh), { steps });
  else patch(board(), fresh);
  noteAddress();
  if (moved && !autoplay) announce(board().querySelector(".prompt").textContent);
  mark();
}

// Safari throws at the 101st change of address in 10 seconds, which scrubbing would reach.
function noteAddress() {
  if (changesLeft === 0) return (owed = true);
  changesLeft -= 1;
  owed = false;
  history.replaceState(null, "", `?ply=${shown()}`);
  setTimeout(() => {
    changesLeft += 1;
    if (owed) noteAddress();
  }, ADDRESS_REST);
}

function mark() {
  const log = moves();
  if (!log) return;
  if (wanted === shown()) board().querySelector("[type=range]").value = shown();
  board().querySelector("[data-autoplay]")?.replaceChildren(autoplay ? words("pause") : words("play"));
  const link = document.getElementById("position-link");
  if (link) link.value = link.value.replace(/\d+$/, shown());
  log.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = log.children[shown() - log.start];
  line?.querySelector("a").setAttribute("aria-current", "step");
  log.scrollTop = line ? line.offsetTop - log.clientHeight / 2 : 0;
}

function play(on) {
  clearInterval(autoplay);
  autoplay = on && setInterval(() => (shown() < last() ? go(shown() + 1) : play(false)), AUTOPLAY_PACE);
  if (on && shown() === last()) go(0);
  mark();
}

function follow(link) {
  play(false);
  hasStepped = true;
  if (link.hasAttribute("data-shows")) return showLine(link);
  const target = Number(new URL(link.href).searchParams.get("ply"));
  // Quick presses add up, although the links still count from the board that is showing.
  const single = link.dataset.key && Math.abs(target - shown()) === 1;
  go(single ? wanted + target - shown() : target);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?ply=']");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    follow(link);
    // On a phone this list is below the cards.
    if (link.closest(".moments")) table.scrollIntoView({ block: "nearest" });
  } else if (event.target.matches("[data-autoplay]")) play(!autoplay);
});

// A finger can't find one move among hundreds, so a tap near a dot on the chart is for that dot.
let tapped;
table.addEventListener("pointerdown", ({ clientX }) => {
  const away = (dot) => Math.abs(dot.getBoundingClientRect().x + 5 - clientX);
  const [nearest] = [...board().querySelectorAll("circle[data-ply]")].sort((a, b) => away(a) - away(b));
  tapped = nearest && away(nearest) < FINGER ? Number(nearest.dataset.ply) : undefined;
});
table.addEventListener("keydown", () => (tapped = undefined));

table.addEventListener("input", ({ target }) => {
  const ply = tapped ?? target.valueAsNumber;
  tapped = undefined;
  hasStepped = true;
  play(false);
  go(ply);
  target.value = ply;
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input") || event.altKey || event.ctrlKey || event.metaKey) return;
  const link = board().querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (link) {
    event.preventDefault();
    follow(link);
  }
});

play(new URLSearchParams(location.search).has("autoplay"));
