// A browser may replace its push subscription at any time, with no page of ours open.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ADDRESS = "/accounts/push/";

worker.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(renew(event.newSubscription));
});

/** @param {PushSubscription | null} replacement */
async function renew(replacement) {
  const response = await fetch(ADDRESS, { redirect: "manual" });
  if (!response.ok) return; // logged out
  const { wanted, key, csrf } = await response.json();
  if (!wanted) return;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = replacement ?? (await worker.registration.pushManager.subscribe(options));
  const { endpoint = "", keys } = subscription.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: csrf });
  await fetch(ADDRESS, { method: "POST", body });
}
