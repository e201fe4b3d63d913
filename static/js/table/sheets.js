// The menu rises in a sheet from the toolbar. So does what has no room beside the table.

import { all } from "../board/piles.js";
import { table } from "./showing.js";

const sheet = /** @type {HTMLDialogElement} */ (document.getElementById("sheet"));
const [side, menu, game] = [".side", "#more", "#game"].map((part) => all(document, part)[0]);

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  dialog.showModal();
  dialog.focus(); // Orca says nothing if the focus goes straight to a button inside.
}

/** @param {string} part the id of what to show */
export function openSheet(part) {
  sheet.dataset.showing = part;
  sheet.append(side.offsetParent ? menu : side);
  sheet.querySelector(`details#${part}`)?.setAttribute("open", "");
  openDialog(sheet);
  sheet.scrollTop = 0;
  table.dispatchEvent(new Event("sheet"));
}

export const closeSheet = () => sheet.close();

sheet.addEventListener("close", () => {
  if (sheet.open) return;
  if (sheet.contains(side)) sheet.before(side);
  else game.after(menu);
  menu.querySelector("#offer")?.removeAttribute("open");
});
sheet.addEventListener("click", ({ target }) => target === sheet && closeSheet());
addEventListener("pagehide", closeSheet);

table.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const part = target.closest("[data-sheet]")?.getAttribute("data-sheet");
  if (!part) return;
  event.preventDefault();
  openSheet(part);
});
