// Draws the race as the page now knows it, on a copy of the server's last board.

import { all } from "../board/piles.js";
import { announce } from "../board/telling.js";
import { drawFoundations, drawPiles } from "../klondike/piles.js";
import { words } from "../site/words.js";
import { isLost } from "../table/connection.js";
import { redraw } from "../table/showing.js";
import { sound } from "../table/sound.js";
import { speak } from "../table/voice.js";
import { shared } from "./shared.js";

/**
 * @typedef {object} Guess The table once the player's waiting moves are made.
 * @property {import("../klondike/rules.js").Position} position
 * @property {string[][]} owners for each foundation, the seats that played its cards
 * @property {boolean} isResting
 * @property {boolean} isUnsent
 */

const SAID_FOR = 4_000;

/** @type {WeakMap<HTMLElement, HTMLElement>} */
const copies = new WeakMap();
let said = "";
let unsay = 0;

/** @param {string} text why a move was not made */
export function say(text) {
  if (text !== said) {
    announce(text);
    speak(text);
    sound("refusal");
  }
  said = text;
  clearTimeout(unsay);
  unsay = setTimeout(() => {
    said = "";
    redraw();
  }, SAID_FOR);
}

/**
 * @param {HTMLElement} latest
 * @param {Guess} guess
 */
export function draw(latest, { position, owners, isResting, isUnsent }) {
  const copy = copies.get(latest) ?? /** @type {HTMLElement} */ (latest.cloneNode(true));
  copies.set(latest, copy);
  const [{ near, activities, pictures }, isPlayer] = [shared(), latest.dataset.turn === "you"];
  (isPlayer ? drawPiles : drawFoundations)(copy, position);
  all(copy, "[data-role=foundation]").forEach((pile, slot) => {
    if (owners[slot].length) pile.dataset.by = owners[slot].join(" ");
    else delete pile.dataset.by;
  });

  const own = isResting ? "resting" : activities[near];
  for (const side of all(copy, "[data-sits]")) {
    const seat = Number(side.dataset.sits);
    side.dataset.activity = seat === near ? own : activities[seat];
    const points = owners.flat().filter((owner) => owner === `${seat}`).length;
    all(side, ".points b")[0].textContent = `${points}`;
    if (pictures[seat]) all(side, ".small-table")[0].innerHTML = pictures[seat];
    delete pictures[seat];
  }
  if (isPlayer) {
    all(copy, "[value=rest]")[0].toggleAttribute("disabled", isResting);
    // The server's board gets it too, or the next would seem to have brought news.
    for (const [prompt] of [copy, latest].map((each) => all(each, ".prompt")))
      Object.assign(prompt, {
        className: "prompt",
        textContent: own === "playing" ? "" : words(own),
      });
  }
  const note = isLost() ? words(isUnsent ? "no-signal" : "no-connection") : said;
  Object.assign(all(copy, ".latest")[0], {
    className: note ? "latest alarm" : "latest",
    textContent: note,
  });
  return copy;
}
