// Dragging, by mouse, pen or finger. A copy is carried, so a board may arrive meanwhile.

import { animate } from "../board/motion.js";
import { board, keyOf, placeOf, runAt } from "../board/piles.js";
import { holding, pick, put } from "./picking.js";
import { table } from "./showing.js";

const SLOP = { mouse: 7, pen: 12, touch: 18 }; // pixels that a tap may wander
let drag = null;
let droppedAt = -Infinity;

// Only a touch that lands on a movable card gets this far; any other scrolls the page.
table.addEventListener("pointerdown", (event) => {
  const card = event.target.closest("button.card");
  droppedAt = -Infinity;
  if (!card || !event.isPrimary || event.button) return;
  drag = { id: event.pointerId, place: placeOf(card), x: event.clientX, y: event.clientY };
});

addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.id) return;
  const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.copy && Math.hypot(dx, dy) > (SLOP[event.pointerType] ?? SLOP.mouse)) lift();
  if (drag?.copy) drag.copy.style.translate = `${dx}px ${dy}px`;
});

function lift() {
  const run = runAt(drag.place);
  if (!run.length) return (drag = null);
  table.setPointerCapture(drag.id);
  drag.copy = document.createElement("div");
  drag.copy.className = "carried";
  drag.copy.inert = true;
  const style = getComputedStyle(run[0]);
  drag.copy.style.setProperty("--w", style.width);
  for (const face of ["--classic-face", "--large-face"]) {
    drag.copy.style.setProperty(face, style.getPropertyValue(face));
  }
  for (const card of run) {
    const { left, top } = card.getBoundingClientRect();
    const copy = document.createElement("span");
    copy.className = "card";
    copy.append(card.firstChild.cloneNode(true));
    Object.assign(copy.style, { left: `${left}px`, top: `${top}px`, color: getComputedStyle(card).color });
    drag.copy.append(copy);
  }
  document.body.append(drag.copy);
  pick(run[0]);
  hideLifted();
}

function hideLifted() {
  if (drag?.copy) for (const card of runAt(drag.place)) card.classList.add("lifted");
}

function drop(event) {
  if (event.pointerId !== drag?.id) return;
  const { copy, place, x, y } = drag;
  drag = null;
  if (!copy) {
    // The browser takes a shaky tap for a swipe, and sends no click.
    if (event.type !== "pointerup" || Math.hypot(event.clientX - x, event.clientY - y) <= SLOP.mouse) return;
    runAt(place)[0]?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y }));
    return (droppedAt = performance.now());
  }
  table.dispatchEvent(new Event("dragged"));
  droppedAt = performance.now();
  const boxes = [...copy.children].map((card) => card.getBoundingClientRect());
  const from = new Map(runAt(place).map((card, n) => [card, boxes[n] ?? boxes[0]]));
  copy.remove();
  for (const card of board().querySelectorAll(".lifted")) card.classList.remove("lifted");
  const pile = event.type === "pointerup" && holding() && (litUnder(event) ?? pileUnder(boxes[0], place));
  if (!(pile && put(pile, from))) animate(() => pick(null), { from });
}

// The pointer counts for more than the card, which may be large enough to cover several places.
function litUnder({ clientX: x, clientY: y }) {
  const pile = [...board().querySelectorAll(".pile")].find((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  });
  return pile && board().querySelector(`.lit[data-pile="${pile.dataset.pile}"]`); // any foundation will do
}

// The pile that the card overlaps most, with the benefit of the doubt to one that is lit.
function pileUnder(card, place) {
  const claim = (pile) => {
    const box = pile.getBoundingClientRect();
    const wide = Math.min(card.right, box.right) - Math.max(card.left, box.left);
    const high = Math.min(card.bottom, box.bottom) - Math.max(card.top, box.top);
    const area = Math.max(wide, 0) * Math.max(high, 0);
    return pile.matches(".lit") && keyOf(pile) !== place.key ? area * 3 : area;
  };
  const [best] = [...board().querySelectorAll(".pile")].sort((a, b) => claim(b) - claim(a));
  return claim(best) > 0 && best;
}

addEventListener("pointerup", drop);
addEventListener("pointercancel", drop);
table.addEventListener("redrawn", hideLifted);

// The browser follows a drag with a click, which must not count as a tap.
const swallow = (event) => {
  if (performance.now() - droppedAt > 100) return;
  event.preventDefault();
  event.stopImmediatePropagation();
};
table.addEventListener("click", swallow, { capture: true });
