// What the scripts say, in the page's language. The words are in script_words.html.

const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("words"));

/** @param {string} name */
export const words = (name) => `${content.getElementById(name)?.textContent}`.trim();
