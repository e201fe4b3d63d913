// Answers from the cache when the site can't be reached. casual/device.js fills that cache.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PATIENCE = 4_000; // A weak signal often neither answers nor fails.
const [HOME, OFFLINE] = [`${location.origin}/`, "/offline/"];
const IS_DOWN = [502, 503, 504];

/** @param {Request | string} request */
const kept = (request) =>
  caches.match(request, { ignoreSearch: true, ignoreVary: true }).catch(() => undefined);

scope.addEventListener("install", () => scope.skipWaiting());
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));

scope.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") {
    // A form from another site is left alone, so that the browser judges its cookies.
    const isOwnForm = request.mode === "navigate" && request.referrer.startsWith(HOME);
    if (isOwnForm) event.respondWith(fetch(request).catch(() => Response.redirect(OFFLINE, 303)));
  } else if (request.mode === "navigate") event.respondWith(page(request));
  else if (new URL(request.url).pathname.startsWith("/static/")) {
    // A file's name changes with its contents, so a kept one is never out of date.
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  }
});

/** @param {Request} request */
async function page(request) {
  const live = fetch(request).catch(() => undefined);
  // The offline page leads back to "/?back", which waits for however slow a connection.
  const standIn = await kept(request.url === HOME ? OFFLINE : request);
  if (!standIn) return (await live) ?? (await kept(OFFLINE)) ?? Response.error();
  const response = await Promise.race([live, new Promise((end) => setTimeout(end, PATIENCE))]);
  return response && !IS_DOWN.includes(response.status) ? response : standIn;
}
