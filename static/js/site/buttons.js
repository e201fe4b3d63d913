// Buttons that need JavaScript. They stay hidden where the browser can't do what they offer.

import { words } from "./words.js";

const ABLE = {
  copy: Boolean(navigator.clipboard), // only on https and localhost
  share: Boolean(navigator.share),
  opens: true,
};

function reveal() {
  for (const [name, able] of Object.entries(ABLE)) {
    for (const button of document.querySelectorAll(`[data-${name}]`)) button.hidden = !able;
  }
}
reveal();
document.addEventListener("htmx:afterSwap", reveal);

document.addEventListener("click", async ({ target }) => {
  const menu = document.querySelector(".menu");
  if (!menu.contains(target)) menu.open = false;
  if (target.matches("input[readonly]")) target.select();

  const { copy, share } = target.dataset;
  if (share) {
    const url = document.getElementById(share).value;
    const link = { title: words(target.dataset.title ?? "invitation"), url };
    await navigator.share("asText" in target.dataset ? { text: url } : link).catch(() => {});
  }
  if (copy) {
    await navigator.clipboard.writeText(document.getElementById(copy).value);
    target.dataset.label ??= target.textContent;
    target.textContent = words("copied");
    setTimeout(() => (target.textContent = target.dataset.label), 2000);
  }
});

// A double click must not sign up twice, or start two games.
let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - sentAt < 2000) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pageshow", () => (sentAt = -Infinity));
