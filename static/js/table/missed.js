// On coming back, the moves that the player missed play out on the table. Any tap or key skips them.

import { animate, isCalm } from "../board/motion.js";
import { patch } from "../board/patch.js";
import { all, announce, board } from "../board/piles.js";
import { refresh } from "./moves.js";
import { pick } from "./picking.js";
import { pause, resume, table, truth } from "./showing.js";

const PATIENCE = 6_000; // after which the present board matters more
const [QUICKEST, SLOWEST, IN_ALL] = [300, 700, 5_000];
const DOUBLE_TAP = 350;
const key = `seen ${table.dataset.match}`;

/** @type {AbortController | undefined} */
let playing;
let skippedAt = -Infinity;
/** @type {number | undefined} */
let leftAt; // the ply on show when the table went out of sight

/** @param {number} since */
async function catchUp(since) {
  if (playing) return;
  playing = new AbortController();
  const { signal } = playing;
  pause();
  const page = await fetchMissed(since, playing);
  const frames = isCalm() || !page ? [] : all(page, "section");
  delete table.dataset.awaySince;
  const beat = Math.min(Math.max(IN_ALL / frames.length, QUICKEST), SLOWEST);
  for (const [index, frame] of frames.entries()) {
    if (signal.aborted) break;
    if (index) animate(() => draw(frame), { steps: [frame.dataset] });
    else draw(frame);
    await rest(beat, signal);
  }
  const summary = page?.getElementById("summary");
  if (summary) {
    announce(summary.firstChild?.textContent ?? "");
    truth()
      .querySelector(".latest")
      ?.replaceChildren(...summary.childNodes);
  }
  playing = undefined;
  resume(!summary);
  refresh();
}

/**
 * @param {number} since
 * @param {AbortController} controller
 */
async function fetchMissed(since, controller) {
  const slow = setTimeout(() => controller.abort(), PATIENCE);
  try {
    const response = await fetch(`${table.dataset.missed}?since=${since}`, {
      signal: controller.signal,
    });
    if (response.status !== 200 || response.redirected) return undefined;
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return undefined; // the board still says what changed
  } finally {
    clearTimeout(slow);
  }
}

/** @param {HTMLElement} frame */
function draw(frame) {
  const then = /** @type {HTMLElement} */ (truth().cloneNode(true));
  then.dataset.replaying = "";
  then.querySelector(".verdict")?.remove();
  for (const part of [".status", ".felt", ".toolbar"]) {
    then.querySelector(part)?.replaceWith(all(frame, part)[0]);
  }
  pick(null);
  patch(board(), then);
}

/**
 * @param {number} time
 * @param {AbortSignal} signal
 */
function rest(time, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, time);
    signal.onabort = resolve;
  });
}

/** @param {Event} event */
function skip(event) {
  playing?.abort();
  const isSecondTap = event.type === "click" && event.timeStamp - skippedAt < DOUBLE_TAP;
  if (!("replaying" in board().dataset || isSecondTap)) return;
  skippedAt = event.type === "click" && !isSecondTap ? event.timeStamp : -Infinity;
  // It was aimed at cards that are no longer there.
  event.stopImmediatePropagation();
  if (event.type === "click") event.preventDefault();
}

function comeBack() {
  if (document.hidden) {
    playing?.abort();
    leftAt ??= Number(board().dataset.ply);
  } else if (leftAt !== undefined) {
    if (leftAt < Number(truth().dataset.ply)) table.dataset.awaySince = "";
    catchUp(leftAt);
    leftAt = undefined;
  }
}

if (table.dataset.missed) {
  table.addEventListener("click", skip, { capture: true });
  addEventListener("keydown", skip, { capture: true });
  document.addEventListener("visibilitychange", comeBack);
  // A reload is asked for before the server hears what this tab has seen.
  table.addEventListener(
    "news",
    () => document.hidden || sessionStorage.setItem(key, `${truth().dataset.ply}`),
  );
  const since = table.dataset.awaySince;
  if (since) leftAt = Math.max(Number(since), Number(sessionStorage.getItem(key)));
  comeBack();
}
