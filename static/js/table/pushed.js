// Shows a board that came on the socket. The computer's turn comes whole, and is paced here.

import { all, board } from "../board/piles.js";
import { swapIn } from "../board/requests.js";
import { begin, end, playOut, rest } from "./frames.js";
import { pause, resume, table, truth } from "./showing.js";

const [QUICKEST, SLOWEST, IN_ALL] = [240, 350, 4_000];

/**
 * Resolves to whether the player hurried it.
 * @param {string} markup
 * @param {boolean} hurried
 */
export async function showPushed(markup, hurried) {
  const holder = Object.assign(document.createElement("template"), { innerHTML: markup });
  // It is in the language of the player's latest visit, which may have been on another device.
  if (holder.content.getElementById("board")?.lang !== truth().lang) return hurried;
  const turn = /** @type {HTMLTemplateElement | null} */ (holder.content.getElementById("turn"));
  const playing = turn && !hurried && !document.hidden && begin();
  if (!playing) {
    swapIn(markup, table);
    return hurried;
  }
  const [frames, waiting] = [all(turn.content, "section"), truth()];
  const beat = Math.min(Math.max(IN_ALL / frames.length, QUICKEST), SLOWEST);
  pause();
  board().dataset.replaying = "";
  swapIn(markup, table);
  await rest(beat, playing.signal); // while the player's own card lands
  await playOut(frames, waiting, beat, playing.signal);
  end();
  resume(1);
  return playing.signal.aborted;
}
