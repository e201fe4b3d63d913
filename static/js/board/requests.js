// Boards come through htmx. Each is handed, as a "board" event, to whoever listens on the table.

const { htmx } = /** @type {any} */ (globalThis);

/**
 * Resolves to the status; 0 if none came.
 * @param {string} method
 * @param {string} url
 * @param {{ source: Element, values?: object, beforeSwap?: (reply: XMLHttpRequest) => void }} request
 * @returns {Promise<number>}
 */
export function askForBoard(method, url, { source, values, beforeSwap }) {
  return new Promise((resolve) => {
    const loaded = (/** @type {any} */ { detail }) => beforeSwap?.(detail.xhr);
    const done = (/** @type {any} */ { detail }) => {
      source.removeEventListener("htmx:beforeOnLoad", loaded);
      resolve(detail.xhr.status);
    };
    source.addEventListener("htmx:beforeOnLoad", loaded);
    source.addEventListener("htmx:afterRequest", done, { once: true });
    htmx.ajax(method, url, { source, values, target: "#board", swap: "board" }).catch(() => {});
  });
}

/**
 * For a board that came unasked.
 * @param {string} markup
 * @param {Element} contextElement
 */
export function swapIn(markup, contextElement) {
  htmx.swap("#board", markup, { swapStyle: "board" }, { contextElement });
}

document.body.setAttribute("hx-ext", "board");
htmx.defineExtension("board", {
  /**
   * @param {string} style
   * @param {Element} target
   * @param {DocumentFragment} fragment
   */
  handleSwap(style, target, fragment) {
    if (style !== "board") return false;
    const detail = fragment.querySelector("#board");
    if (detail) target.dispatchEvent(new CustomEvent("board", { detail, bubbles: true }));
    return [];
  },
});
