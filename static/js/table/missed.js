// On coming back, the moves that the player missed play out on the table. Any tap or key skips them.

import { isCalm } from "../board/motion.js";
import { all, board } from "../board/piles.js";
import { announce } from "../board/telling.js";
import { begin, end, playOut } from "./frames.js";
import { pick } from "./picking.js";
import { refresh } from "./queue.js";
import { pause, resume, table, truth } from "./showing.js";

const PATIENCE = 6_000; // after which the present board matters more
const [QUICKEST, SLOWEST, IN_ALL] = [300, 700, 5_000];
const key = `seen ${table.dataset.match}`;

/** @type {number | undefined} */
let leftAt; // the ply on show when the table went out of sight

/** @param {number} since */
async function catchUp(since) {
  const playing = begin();
  if (!playing) return;
  pause();
  const page = await fetchMissed(since, playing);
  const frames = isCalm() || !page ? [] : all(page, "section");
  delete table.dataset.awaySince;
  const beat = Math.min(Math.max(IN_ALL / frames.length, QUICKEST), SLOWEST);
  await playOut(frames, truth(), beat, playing.signal);
  const summary = page?.getElementById("summary");
  if (summary) {
    announce(summary.firstChild?.textContent ?? "");
    truth()
      .querySelector(".latest")
      ?.replaceChildren(...summary.childNodes);
  }
  end();
  resume(summary ? 0 : Infinity);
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

function comeBack() {
  if (document.hidden) {
    leftAt ??= Number(board().dataset.ply);
  } else if (leftAt !== undefined) {
    if (leftAt < Number(truth().dataset.ply)) table.dataset.awaySince = "";
    catchUp(leftAt);
    leftAt = undefined;
  }
}

if (table.dataset.missed) {
  table.addEventListener("frame", () => pick(null));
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
