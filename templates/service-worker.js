// Shows push messages while the site is closed, and kept pages while it can't be reached.

importScripts("{% load site static %}{% site_name as name %}{% static 'js/worker/renew.js' %}");
importScripts("{% static 'js/worker/fallback.js' %}");

self.addEventListener("push", (event) => {
  const { text, url, topic } = event.data.json();
  const options = { body: text, tag: topic, renotify: true, data: url, icon: "{% static 'art/icon-192.png' %}" };
  event.waitUntil(self.registration.showNotification("{{ name|escapejs }}", options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(new URL(event.notification.data, self.location.origin).href));
});

async function open(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => each.url === url);
  return tab ? tab.focus() : self.clients.openWindow(url);
}
