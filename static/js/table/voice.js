// Reads the table aloud, by a voice that is on the device. With none, the switch stays hidden.

import { all, board } from "../board/piles.js";
import { spoken, textOf } from "../board/telling.js";
import { post } from "../site/post.js";
import { table } from "./showing.js";

const button = document.getElementById("voice");
const LABEL = / \([^)]*\)/g; // after a name, such as "(guest)"
const { lang } = document.documentElement;

/** @type {SpeechSynthesisVoice | undefined} */
let voice;

const isOn = () => Boolean(voice) && button?.getAttribute("aria-pressed") === "true";

/** @param {(string | null | undefined | false)[]} sentences They replace whatever is still being said. */
export function speak(...sentences) {
  if (!isOn() || document.hidden || !sentences.some(Boolean)) return;
  speechSynthesis.cancel();
  for (const sentence of sentences.flatMap((each) => each || [])) {
    const text = spoken(sentence).replace(LABEL, "");
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang }));
  }
}

/**
 * @param {HTMLElement} [old] the board that was last read
 * @param {HTMLElement[]} [news] the log's lines since
 */
function read(old, news = []) {
  const now = board();
  const ifNew = (/** @type {string} */ part) =>
    (!old || textOf(now, part) !== textOf(old, part)) && textOf(now, part);
  const last = news.at(-1)?.dataset;
  const turned = last && "turned" in last && last.side === "near" && last.moved;
  // What to do next would give the answer away. finding.js says it, once help is due.
  const finds = "finds" in table.dataset;
  const advice =
    finds && (old || table.dataset.help !== "place")
      ? ifNew(".prompt.advice")
      : ifNew(".tip span") || ifNew(".prompt:not(.refusal)");
  speak(
    ifNew(".verdict h3") || (!("solo" in now.dataset) && ifNew(".headline")),
    turned && all(now, `[data-card="${turned}"][aria-label]`).at(0)?.getAttribute("aria-label"),
    textOf(now, ".refusal") || advice,
  );
}

function findVoice() {
  const isTheFirst = !voice;
  const local = speechSynthesis.getVoices().filter(({ localService }) => localService);
  const fitting = local.filter((each) => each.lang.split(/[-_]/)[0] === lang.split("-")[0]);
  voice = fitting.find((each) => each.lang === navigator.language) ?? fitting.at(0);
  button?.toggleAttribute("hidden", !voice);
  if (isTheFirst) read();
}

if (button && "speechSynthesis" in window) {
  findVoice();
  speechSynthesis.addEventListener("voiceschanged", findVoice);
  table.addEventListener("news", (event) => {
    const { old, news } = /** @type {CustomEvent} */ (event).detail;
    read(old, news);
  });
  button.addEventListener("click", () => {
    const wasOn = isOn();
    button.setAttribute("aria-pressed", String(!wasOn));
    post(`${button.dataset.url}`, wasOn ? { off: "on" } : {}).catch(() => {});
    if (wasOn) speechSynthesis.cancel();
    else read();
  });
  table.addEventListener("click", ({ target }) => {
    if (/** @type {Element} */ (target).matches(".status, .status :not(button, a)")) read();
  });
  addEventListener("pagehide", () => speechSynthesis.cancel());
}
