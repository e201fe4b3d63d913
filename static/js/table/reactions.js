// Reactions: a tray of pictures to send, and a bubble by the face of whoever sent one.

import { all, board } from "../board/piles.js";
import { announce } from "../board/telling.js";
import { post } from "../site/post.js";
import { hear } from "../site/socket.js";
import { words } from "../site/words.js";
import { complain, table } from "./showing.js";
import { sound } from "./sound.js";
import { speak } from "./voice.js";

const SHOWN_FOR = 5_000;
const SMALLEST = 44; // pixels
const tray = /** @type {HTMLFormElement} */ (document.getElementById("reactions"));

/**
 * @param {string} seat
 * @param {string} kind
 */
function show(seat, kind) {
  const [[face], [picture]] = [
    all(board(), `[data-sits="${seat}"] .avatar`),
    all(tray, `[value="${kind}"]`),
  ];
  if (!face || !picture) return;
  const [stage, at] = [table, face].map((each) => each.getBoundingClientRect());
  const bubble = Object.assign(document.createElement("span"), { className: "bubble" });
  bubble.dataset.from = seat;
  bubble.append(all(picture, "svg")[0].cloneNode(true));
  bubble.style.setProperty("--left", `${at.left - stage.left}px`);
  bubble.style.setProperty("--bottom", `${at.bottom - stage.top}px`);
  bubble.style.setProperty("--size", `${Math.max(at.width, SMALLEST)}px`);
  table.querySelector(`.bubble[data-from="${seat}"]`)?.remove();
  table.append(bubble);
  setTimeout(() => bubble.remove(), SHOWN_FOR);
  if (seat === board().dataset.seat) return;
  const name = all(board(), `[data-sits="${seat}"] bdi`)[0].textContent;
  announce(`${name}: ${picture.getAttribute("aria-label")}`);
  speak(`${name}: ${picture.getAttribute("aria-label")}`);
  sound("turn");
}

/** They wait on the server for as long as the table is out of sight. */
async function collect() {
  if (document.hidden || tray.dataset.hasSome === "no") return;
  tray.dataset.hasSome = "no";
  try {
    const waiting = await (await post(`${tray.dataset.collect}`)).json();
    for (const [seat, kind] of Object.entries(waiting)) show(seat, kind);
  } catch {
    tray.dataset.hasSome = "yes";
  }
}

/** @param {string} reaction */
async function send(reaction) {
  const reply = await post(tray.action, { reaction }).catch(() => undefined);
  if (reply?.ok) show(`${board().dataset.seat}`, reaction);
  else complain(reply && [422, 429].includes(reply.status) ? await reply.text() : words("unsent"));
}

/** @param {boolean} isOpen */
function openTray(isOpen) {
  const hadFocus = tray.contains(document.activeElement);
  tray.hidden = !isOpen;
  if (isOpen) all(tray, "button")[0].focus();
  else if (hadFocus) all(board(), ".react").at(0)?.focus();
}

if (tray) {
  table.classList.toggle("has-reactions", tray.dataset.maySend === "yes");
  document.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (button && tray.contains(button)) send(button.value);
    openTray(Boolean(button?.matches(".react") && tray.hidden));
  });
  tray.addEventListener("keydown", ({ key }) => key === "Escape" && openTray(false));

  let hasConnected = false;
  hear(({ topic, id }) => {
    // After any gap one may have been missed. The page itself says whether any waited before it.
    const mayHaveMissed = topic === "catch-up" && hasConnected;
    hasConnected ||= topic === "catch-up";
    if (mayHaveMissed || (topic === "reaction" && id === table.dataset.match))
      tray.dataset.hasSome = "yes";
    if (topic === "catch-up" || topic === "reaction") collect();
  });
}
