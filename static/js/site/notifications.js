// Notifications, for those who ask: by push where the browser can, otherwise while a tab is open.
// The service worker shows both kinds, since phones have no other way.

import { words } from "./words.js";

const supported = isSecureContext && "Notification" in window && "serviceWorker" in navigator;
const chosen = () =>
  supported && Notification.permission === "granted" ? localStorage.notify : "";
const worker = async () => (supported ? navigator.serviceWorker.getRegistration() : undefined);

export const wouldNotify = () => chosen() === "tab" && !document.hasFocus();

/**
 * @param {string} body
 * @param {string} url
 * @param {string} match its id, if it is of one
 */
export async function notify(body, url, match) {
  if (!wouldNotify()) return;
  await navigator.serviceWorker.register("/service-worker.js");
  const registration = await navigator.serviceWorker.ready;
  const site = `${document.querySelector("[property='og:site_name']")?.getAttribute("content")}`;
  // The tag makes several open tabs show one notification.
  await registration.showNotification(site, { body, tag: match || url, data: url });
}

/** @param {string} match */
export async function clearNotificationsOf(match) {
  const shown = await (await worker())?.getNotifications({ tag: match });
  for (const notification of shown ?? []) notification.close();
}

/** How this device could tell its player of a turn. */
export function wayToBeTold() {
  if (chosen()) return "told";
  if (supported) return Notification.permission === "denied" ? "" : "push";
  // Only Apple's browsers have this, and there only an app on the Home Screen may notify.
  return isSecureContext && Reflect.get(navigator, "standalone") === false ? "home-screen" : "";
}

const panel = /** @type {HTMLFormElement} */ (document.getElementById("notifications"));

/** @param {Record<string, string>} fields */
async function tellServer(fields) {
  const csrfmiddlewaretoken = `${new FormData(panel).get("csrfmiddlewaretoken")}`;
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken });
  const response = await fetch(panel.action, { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
}

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return;
  try {
    await navigator.serviceWorker.register(`${panel.dataset.worker}`);
    const { pushManager } = await navigator.serviceWorker.ready;
    // One left by an earlier login may be for another key.
    await (await pushManager.getSubscription())?.unsubscribe();
    const options = { userVisibleOnly: true, applicationServerKey: panel.dataset.key };
    const { endpoint = "", keys } = (await pushManager.subscribe(options)).toJSON();
    await tellServer({ endpoint, ...keys });
    localStorage.notify = "push";
  } catch {
    localStorage.notify = "tab";
  }
}

async function turnOff() {
  localStorage.removeItem("notify");
  await tellServer({ off: "" });
}

function show() {
  const blocked = Notification.permission === "denied";
  /** @type {Record<string, string>} */
  const states = {
    push: words("told-by-push"),
    tab: words("told-by-tab"),
  };
  const [state, button] = /** @type {NodeListOf<HTMLElement>} */ (
    panel.querySelectorAll("[data-state], button")
  );
  state.textContent = blocked
    ? words("notifications-blocked")
    : (states[chosen()] ?? words("not-told"));
  button.textContent = chosen() ? words("turn-off") : words("turn-on");
  button.hidden = blocked;
}

if (panel && supported) {
  // The server drops a subscription when it expires, or when its player logs out.
  if (chosen() === "push" && !("subscribed" in panel.dataset)) localStorage.removeItem("notify");
  panel.onsubmit = (event) => {
    event.preventDefault();
    (chosen() ? turnOff() : turnOn()).finally(show);
  };
  show();
  panel.hidden = false;
}

for (const way of /** @type {NodeListOf<HTMLElement>} */ (
  document.querySelectorAll("#being-told [data-way]")
)) {
  way.hidden = supported || way.dataset.way !== (wayToBeTold() || "title");
}
