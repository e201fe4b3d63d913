// Keeps the line that sums up the folded choices true.

const form = /** @type {HTMLFormElement} */ (document.querySelector(".new-match"));

function sumUp() {
  const chosen = new FormData(form);
  for (const brief of /** @type {NodeListOf<HTMLElement>} */ (
    form.querySelectorAll(".brief > *")
  )) {
    brief.hidden = chosen.get(`${brief.dataset.name}`) !== brief.dataset.value;
  }
}

form.addEventListener("change", sumUp);
addEventListener("pageshow", sumUp); // the browser may have filled the form in again
