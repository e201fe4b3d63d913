// Plays Klondike Rush through the page's own buttons, eagerly, until the match is over.
window.raced = new Promise((resolve) => {
  const all = (selector) => [...document.querySelectorAll(`#board ${selector}`)];
  const isUseful = (card) =>
    card.dataset.moves.includes("-f") ||
    card.closest("#pile-w") ||
    !card.previousSibling?.matches("button");
  let [idle, founded] = [0, 0];

  const racing = setInterval(() => {
    const { turn } = document.getElementById("board").dataset;
    if (turn === "over") resolve(clearInterval(racing));
    if (turn !== "you") return;
    if (founded !== all(".foundations .card").length) idle = 0;
    founded = all(".foundations .card").length;
    const card = all("button.card[data-tap]").find(isUseful);
    if (card) {
      idle = 0;
      card.click();
      all(`#pile-${card.dataset.tap} .place`)[0].click();
    } else if (all(".turning").length) return;
    else if (idle++ < 20) all("#pile-s .tap")[0]?.click();
    else all("[value=rest]")[0].click();
  }, 300);
});
undefined; // Playwright would otherwise wait for it.
