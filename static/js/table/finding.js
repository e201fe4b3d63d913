// "Let me find it": help comes a step at a time, after a wait or a wrong try. company.css draws it.

import { isCalm } from "../board/motion.js";
import { all, board, offersFor } from "../board/piles.js";
import { words } from "../site/words.js";
import { press } from "./moves.js";
import { held, pointsOut } from "./picking.js";
import { table, truth } from "./showing.js";
import { sound } from "./sound.js";
import { speak } from "./voice.js";

const PATIENCE = 7_000; // before each step
const STARS = 8;

let timer = 0;

function startAgain() {
  delete table.dataset.help;
  wait();
  light();
}

function wait() {
  clearTimeout(timer);
  if (truth().dataset.turn === "you") timer = setTimeout(help, PATIENCE);
}

/** The card glows first, and then its place. */
function help() {
  if (table.dataset.help === "place") return;
  wait();
  if (document.hidden || "replaying" in board().dataset) return;
  table.dataset.help = table.dataset.help ? "place" : "card";
  // In free play only a coach knows what is next. In patience a hint is help, so adults must ask.
  const isChildAlone = "solo" in board().dataset && document.documentElement.matches(".child");
  const needsHint = !pointsOut() || isChildAlone;
  const [hint] = needsHint ? all(board(), ".toolbar [data-only-asks]:enabled") : [];
  if (hint && !board().dataset.hint) press(hint);
  light();
  const [advice] = all(
    board(),
    table.dataset.help === "card" ? ".tip span" : ".prompt:not(.refusal)",
  );
  speak(advice?.textContent ?? "");
}

/** Of several plays, only the one that the prompt names is shown, or else that of the card in hand. */
function light() {
  const { first } = all(board(), ".felt").at(0)?.dataset ?? {};
  const due = all(board(), ".card[data-next]");
  const offers = due.flatMap((card) => offersFor(card).map((offer) => ({ card, ...offer })));
  const own = held() ? offers.filter(({ card }) => card === held()) : offers;
  const shown = own.find(({ move }) => move === first) ?? own.at(0);
  for (const card of due) card.classList.toggle("waits", card !== shown?.card);
  const place = table.dataset.help === "place" ? shown?.pile : undefined;
  for (const pile of all(board(), ".pile")) pile.classList.toggle("glows", pile === place);
  const target = table.dataset.help === "card" && board().dataset.hint?.split(/[-x]/)[1];
  for (const pile of all(board(), ".pile"))
    pile.classList.toggle("held-back", pile.dataset.pile === target);
}

/** @param {string} code of the card that was played */
function cheer(code) {
  sound("found");
  const card = all(board(), `.pile [data-card="${code}"]`).at(-1);
  if (!card) return;
  const { left, top, width } = /** @type {Element} */ (
    card.closest(".pile")
  ).getBoundingClientRect();
  for (let n = 0; n < (isCalm() ? 1 : STARS); n++) {
    const star = Object.assign(document.createElement("i"), { className: "cheer" });
    Object.assign(star.style, { left: `${left + width / 2}px`, top: `${top + card.offsetTop}px` });
    document.body.append(star);
    const angle = (2 * Math.PI * n) / STARS;
    const away = `${width * Math.cos(angle)}px ${width * Math.sin(angle)}px`;
    const frames = { opacity: [1, 1, 0], ...(!isCalm() && { translate: ["0 0", away] }) };
    star.animate(frames, { duration: 900, easing: "ease-out" }).onfinish = () => star.remove();
  }
}

if ("finds" in table.dataset) {
  wait();
  table.addEventListener("redrawn", light);
  table.addEventListener("click", () => setTimeout(light));
  table.addEventListener("news", (event) => {
    /** @type {{ old: HTMLElement, news: HTMLElement[] }} */
    const { old, news } = /** @type {CustomEvent} */ (event).detail;
    const own = news.find(({ dataset }) => dataset.side === "near" && dataset.entry?.includes("-"));
    const wasFound = own && old.dataset.turn === "you" && table.dataset.help !== "place";
    if (wasFound) cheer(`${own.dataset.moved}`);
    if (wasFound && !truth().querySelector(".verdict")) speak(words("well-found"));
    if (old.dataset.ply !== truth().dataset.ply) startAgain();
    else if (truth().querySelector(".refusal:not(:empty)")) help();
  });
}
