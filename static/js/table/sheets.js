// On a narrow screen, what stands beside the table rises in a sheet from the toolbar.

import { all } from "../board/piles.js";
import { table } from "./showing.js";

const sheet = /** @type {HTMLDialogElement} */ (document.getElementById("sheet"));
const [side] = all(document, ".side");

/** @param {string} part the id of the section to show */
export function openSheet(part) {
  sheet.dataset.showing = part;
  sheet.append(side);
  sheet.showModal();
  sheet.scrollTop = 0;
  table.dispatchEvent(new Event("sheet"));
}

export const closeSheet = () => sheet.close();

sheet.addEventListener("close", () => sheet.open || sheet.before(side));
sheet.addEventListener("click", ({ target }) => target === sheet && closeSheet());
addEventListener("pagehide", closeSheet);

table.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const part = target.closest("[data-sheet]")?.getAttribute("data-sheet");
  if (!part) return;
  event.preventDefault();
  openSheet(part);
});
