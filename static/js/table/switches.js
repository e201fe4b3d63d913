// The switches beside the table are saved as they are flipped.

import { all } from "../board/piles.js";
import { send } from "./queue.js";

/** @param {HTMLInputElement} box */
function save({ form, name }) {
  if (!form?.matches("[data-switches]")) return;
  send({ url: form.action, values: { [name]: new FormData(form).getAll(name) }, lasting: true });
}

document.addEventListener("change", ({ target }) => save(/** @type {HTMLInputElement} */ (target)));

// On a slow connection, one may be flipped before this script arrives.
for (const box of /** @type {HTMLInputElement[]} */ (all(document, "[data-switches] input"))) {
  if (box.checked !== box.defaultChecked) save(box);
}
