// Cards glide from where they were to where they are, by comparing the board before and after.

import { board, cardsIn, keyOf, stockOf } from "./piles.js";

const GLIDE = 240;
const BEAT = 420; // between the moves of a sequence
const LONGEST_SEQUENCE = 4_500;
const CASCADE = 135; // between cards that no step speaks of, as when a game is finished

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function survey() {
  return [...board().querySelectorAll(".pile")].flatMap((pile) =>
    cardsIn(pile).flatMap((card, index) => {
      const code = card.dataset.card;
      if (!code) return [];
      const where = `${keyOf(pile)} ${index} ${code}`;
      return { card, code, where, pile, index, drawn: Boolean(card.firstChild) };
    }),
  );
}

// Runs `change` and animates what it did. `steps()` gives the moves made, in order, if known.
// `from` overrides where cards set out from, for those dropped by hand.
export function animate(change, { steps = () => [], from = new Map() } = {}) {
  if (isCalm()) return change();
  const before = survey();
  for (const old of before) old.box = from.get(old.card) ?? old.card.getBoundingClientRect();
  change();
  const after = survey();
  const [were, are] = [before, after].map((cards) => new Set(cards.map(({ where }) => where)));
  const gone = before.filter(({ where, card }) => !are.has(where) || from.has(card));
  const moved = after.filter(({ where, card }) => !were.has(where) || from.has(card));

  const sequence = steps();
  const beat = Math.min(BEAT, LONGEST_SEQUENCE / sequence.length);
  let previous = null;
  for (const { card } of moved) for (const flight of card.getAnimations()) flight.cancel();
  for (const now of moved) now.box = now.card.getBoundingClientRect();
  for (const now of moved) {
    const found = gone.findLastIndex(({ code }) => code === now.code);
    const old = found < 0 ? null : gone.splice(found, 1)[0];
    const own = sequence.flatMap((step, n) => (step.moved === now.code ? { ...step, n } : []));
    if (own.length) now.delay = own[0].n * beat;
    else if (!now.pile.matches(".fan")) now.delay = old ? now.index * CASCADE : 0;
    else if (!old) now.delay = Math.max(sequence.length - 1, 0) * beat; // uncovered by the moves
    else now.delay = previous?.pile === now.pile ? previous.delay : 0; // the rest of a run
    if (!now.card.firstChild && (own.length || old?.drawn)) draw(now.card);
    if (now.card.firstChild) fly(now, old, own, beat);
    previous = now;
  }
}

// A card that ends up buried comes without its face, which it needs while it flies.
function draw(card) {
  const art = board().querySelector(".card svg").cloneNode(true);
  const use = art.firstChild;
  use.setAttribute("href", use.getAttribute("href").replace(/#.*/, `#${card.dataset.card}`));
  card.append(art);
}

function fly(now, old, own, beat) {
  const at = (box) => `${box.left - now.box.left}px ${box.top - now.box.top}px`;
  const boxOf = (element) => element?.getBoundingClientRect();
  const drawn = own[0]?.turned !== undefined && own[0];
  const stock = drawn && boxOf(stockOf(drawn.side));
  const start = stock || old?.box || now.box;
  const turnsUp = Boolean(drawn) || !old;
  const duration = GLIDE + (own.length ? (own.at(-1).n - own[0].n) * beat : 0);

  const frames = [{ translate: at(start), scale: turnsUp ? "0 1" : "1", easing: "ease-out" }];
  const hand = drawn && own.length > 1 && boxOf(board().querySelector(`.hand-rest.${drawn.side}`));
  if (hand && duration >= 2 * GLIDE) {
    // A card that was turned and then played stops in the hand, for all to see.
    frames.push({ translate: at(hand), scale: "1", offset: GLIDE / duration });
    frames.push({ translate: at(hand), offset: 1 - GLIDE / duration, easing: "ease-out" });
  }
  frames.push({ translate: "0 0", scale: "1" });
  for (const frame of frames) frame.zIndex = 100 + now.index;
  now.card.animate(frames, { duration, delay: now.delay, fill: "backwards" });
}

export function celebrate() {
  if (isCalm()) return;
  const faces = [...board().querySelectorAll(".card[data-card]:has(svg)")];
  for (let n = 0; n < 36 && faces.length; n++) {
    const card = document.createElement("span");
    const face = faces[n % faces.length];
    card.className = "card confetti";
    card.ariaHidden = "true";
    card.style.color = getComputedStyle(face).color;
    card.append(face.firstChild.cloneNode(true));
    document.body.append(card);
    const drift = (Math.random() - 0.5) * 90;
    const frames = [
      { translate: "50vw 105vh", rotate: "0deg", easing: "ease-out" },
      { translate: `${50 + drift * 0.6}vw ${5 + Math.random() * 35}vh`, easing: "ease-in" },
      { translate: `${50 + drift}vw 110vh`, rotate: `${drift * 14}deg` },
    ];
    const timing = { duration: 2200, delay: 400 + n * 55, fill: "both" };
    card.animate(frames, timing).onfinish = () => card.remove();
  }
}
