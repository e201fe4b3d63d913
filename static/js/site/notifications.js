// Notifications, for those who ask: by push where the browser can, otherwise while a tab is open.

const supported = window.isSecureContext && "Notification" in window;
const chosen = () => supported && Notification.permission === "granted" && localStorage.notify;

export function notify(text, url) {
  if (chosen() !== "tab" || document.hasFocus()) return;
  // The tag makes several open tabs show one notification.
  const notification = new Notification(text, { tag: url });
  notification.onclick = () => {
    window.focus();
    location.assign(url);
  };
}

const panel = document.getElementById("notifications");

async function tellServer(fields) {
  const body = new URLSearchParams([...new FormData(panel), ...Object.entries(fields)]);
  const response = await fetch(panel.action, { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
}

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return;
  try {
    await navigator.serviceWorker.register(panel.dataset.worker);
    const { pushManager } = await navigator.serviceWorker.ready;
    // One left by an earlier login may be for another key.
    await (await pushManager.getSubscription())?.unsubscribe();
    const options = { userVisibleOnly: true, applicationServerKey: panel.dataset.key };
    const { endpoint, keys } = (await pushManager.subscribe(options)).toJSON();
    await tellServer({ endpoint, ...keys });
    localStorage.notify = "push";
  } catch {
    localStorage.notify = "tab";
  }
}

async function turnOff() {
  delete localStorage.notify;
  await tellServer({ off: "" });
}

function show() {
  const blocked = Notification.permission === "denied";
  const states = {
    push: "This device is told when it's your turn, even with the site closed.",
    tab: "This device is told when it's your turn, while the site is open in a tab.",
  };
  panel.querySelector("[data-state]").textContent = blocked
    ? "Your browser's settings block notifications from this site."
    : (states[chosen()] ?? "Be told on this device when it's your turn.");
  const button = panel.querySelector("button");
  button.textContent = chosen() ? "Turn them off" : "Turn them on";
  button.hidden = blocked;
}

if (panel && supported) {
  // The server drops a subscription when it expires, or when its player logs out.
  if (chosen() === "push" && !("subscribed" in panel.dataset)) delete localStorage.notify;
  panel.onsubmit = (event) => {
    event.preventDefault();
    (chosen() ? turnOff() : turnOn()).finally(show);
  };
  show();
  panel.hidden = false;
}
