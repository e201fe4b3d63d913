// Desktop notifications while a tab is open, for those who ask for them.

const supported = window.isSecureContext && "Notification" in window;
const wanted = () => supported && Notification.permission === "granted" && localStorage.notify;

export function notify(text, url) {
  if (!wanted() || document.hasFocus()) return;
  // The tag makes several open tabs show one notification.
  const notification = new Notification(text, { tag: url });
  notification.onclick = () => {
    window.focus();
    location.assign(url);
  };
}

const panel = document.getElementById("notifications");
if (panel && supported) {
  const button = panel.querySelector("button");
  const show = () => {
    const blocked = Notification.permission === "denied";
    panel.querySelector("[data-state]").textContent = blocked
      ? "Your browser's settings block notifications from this site."
      : `${wanted() ? "You are told" : "Be told"} when it's your turn, while a tab is open.`;
    button.textContent = wanted() ? "Turn them off" : "Turn them on";
    button.hidden = blocked;
  };
  button.onclick = async () => {
    if (wanted()) delete localStorage.notify;
    else if ((await Notification.requestPermission()) === "granted") localStorage.notify = "yes";
    show();
  };
  show();
  panel.hidden = false;
}
