// A wide table that refreshes itself stays where its reader had slid it to.

/** @type {Map<string, number>} */
const slid = new Map();

const sliders = () => document.querySelectorAll("[data-keeps-scroll]");

document.addEventListener("htmx:beforeSwap", () => {
  for (const slider of sliders()) slid.set(slider.id, slider.scrollLeft);
});

document.addEventListener("htmx:afterSwap", () => {
  for (const slider of sliders()) slider.scrollLeft = slid.get(slider.id) ?? 0;
});
