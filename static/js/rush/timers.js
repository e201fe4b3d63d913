// The two countdowns: to the start, and to when time will end the game.

import { all, board } from "../board/piles.js";
import { announce } from "../board/telling.js";
import { table, truth } from "../table/showing.js";
import { sound } from "../table/sound.js";
import { shared } from "./shared.js";

const TICK = 200;
const WARN_AT = 20; // seconds

let startsAt = Number.NaN;
let counted = 0; // the last number that was said
let isWarned = false;

const secondsUntil = (/** @type {number} */ time) => Math.ceil((time - performance.now()) / 1000);

function readStart() {
  const [countdown] = all(truth(), "[data-starts-in]");
  startsAt = performance.now() + 1000 * Number(countdown?.dataset.startsIn);
}

function tick() {
  const [countdown] = all(board(), ".countdown");
  const toGo = Math.max(secondsUntil(startsAt), 1); // The cards come when the server says.
  if (countdown && countdown.textContent !== `${toGo}`) countdown.textContent = `${toGo}`;
  if (countdown && toGo !== counted) sound("place");
  counted = toGo;

  const [timer] = all(board(), ".time-left");
  const left = Math.max(secondsUntil(shared()?.timeUpAt), 0);
  const warns = truth().dataset.status === "playing" && left <= WARN_AT;
  if (timer && warns) all(timer, "b")[0].textContent = `${left}`;
  if (timer && warns && !isWarned) announce(`${timer.textContent}`);
  timer?.toggleAttribute("hidden", !warns);
  isWarned = warns;
}

readStart();
table.addEventListener("arrived", readStart);
table.addEventListener("patched", tick);
setInterval(tick, TICK);
