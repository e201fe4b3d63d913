// The doorbell. Messages only say what changed; after any gap, listeners hear "catch-up".

const PING_EVERY = 20_000;
const PATIENCE = 8_000;

const listeners = [];
const groups = new Set();
let socket = null;
let failures = 0;
let silence;
let retry;

export function hear(listener) {
  listeners.push(listener);
}

export function follow(group) {
  groups.add(group);
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ follow: group }));
  connect();
}

function tell(message) {
  for (const listener of listeners) listener(message);
}

export function connect() {
  if (socket) return;
  clearTimeout(retry);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/`);
  silence = setTimeout(drop, PATIENCE);
  socket.onopen = () => {
    for (const group of groups) socket.send(JSON.stringify({ follow: group }));
    socket.send("{}");
  };
  let answered = false;
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    const message = JSON.parse(data);
    // The first pong comes once every group is joined, so nothing later can be missed.
    if (message.topic === "pong" && !answered) {
      answered = true;
      failures = 0;
      document.documentElement.dataset.socket = "open";
      tell({ topic: "catch-up" });
    }
    tell(message);
  };
  socket.onclose = drop;
}

function drop() {
  clearTimeout(silence);
  if (socket) {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
  }
  socket = null;
  document.documentElement.dataset.socket = "closed";
  const wait = Math.min(500 * 2 ** failures++, 15_000);
  retry = setTimeout(connect, wait * (0.5 + Math.random()));
}

// A network can drop without closing anything. Only an unanswered ping shows it.
setInterval(() => {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send("{}");
  clearTimeout(silence);
  silence = setTimeout(drop, PATIENCE);
}, PING_EVERY);

function wake() {
  if (document.hidden) return;
  if (failures) connect();
  tell({ topic: "catch-up" });
}
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
