import { csrfToken } from "./token.js";

/**
 * @param {string} url
 * @param {Record<string, string>} [fields]
 */
export function post(url, fields = {}) {
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
  return fetch(url, { method: "POST", headers, body: new URLSearchParams(fields) });
}
