// What every page does.

import "./casual/device.js";
import "./site/alerts.js";
import "./site/buttons.js";
import "./site/downloads.js";
import "./site/notifications.js";
import { follow, hear } from "./site/socket.js";
import { csrfToken } from "./site/token.js";

document.documentElement.classList.add("js");

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `tz=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = csrfToken();
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
});

// A part of a page keeps itself fresh with data-follow="GROUP" hx-trigger="live:TOPIC from:body".
for (const part of document.querySelectorAll("[data-follow]")) follow(part.dataset.follow);
hear(({ topic }) => document.body.dispatchEvent(new Event(`live:${topic}`)));

// A screen reader would take a refused form for a fresh one. It ignores a page that is loading.
addEventListener("load", () =>
  setTimeout(() => {
    if (document.activeElement !== document.body) return; // The visitor was quicker.
    document.querySelector('main [aria-invalid="true"]')?.focus();
  }, 300),
);
