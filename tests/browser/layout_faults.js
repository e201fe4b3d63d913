// Lists what is off the screen, cut off, or on top of a card.
() => {
  const all = (selector) =>
    [...board.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
  const box = (element) => element.getBoundingClientRect();
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const name = (element) => element.closest(".pile")?.id ?? element.textContent.trim();

  const cards = all(".card svg, .slot");
  const words = all(
    ".status :is(p, h2, .deadline), .toolbar .button, .player > *, .caption, .redeals",
  ).filter(name);
  const faults = new Set();
  for (const each of [...cards, ...words]) {
    const { left, top, right, bottom } = box(each);
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
      faults.add(`${name(each)} is off the screen`);
    }
    for (const card of cards) {
      if (name(each) !== name(card) && meet(box(each), box(card))) {
        faults.add(`${name(each)} runs into ${name(card)}`);
      }
    }
  }
  for (const label of all(".enlarge summary > *")) {
    for (const each of all(".player > *").filter(name)) {
      if (meet(box(label), box(each))) faults.add(`Enlarge runs into ${name(each)}`);
    }
  }
  for (const each of all(".status, .tap, .toolbar .button")) {
    if (each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1) {
      faults.add(`${name(each)} is cut off`);
    }
  }
  if (document.documentElement.scrollHeight > innerHeight + 1) faults.add("the page scrolls");
  return [...faults];
}
