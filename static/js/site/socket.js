// The socket. Messages say what changed; after any gap, listeners hear "catch-up".

/**
 * @typedef {object} Message
 * @property {string} topic
 * @property {string} [id] of a match
 * @property {string} [turn]
 * @property {string} [began] when that turn did
 * @property {boolean} [reload]
 * @property {number} [revision]
 * @property {boolean} [company]
 * @property {any} [change] what a move did, in a game that all play at once
 * @property {string} [board] its markup, if that came too
 */

const PING_AFTER = 30_000; // of saying nothing
const PATIENCE = 8_000;

/** @type {((message: Message) => void)[]} */
const listeners = [];
/** @type {object[]} */
const standing = []; // what is asked for anew on each socket
/** @type {WebSocket | undefined} */
let socket;
let failures = 0;
let answered = false;
let [silence, quiet, retry] = [0, 0, 0];

/** @param {(message: Message) => void} listener */
export function hear(listener) {
  listeners.push(listener);
  // A script that came late has missed "catch-up", so it is brought about again.
  if (answered && ask({})) answered = false;
}

/** @type {typeof hear} */
export function hearFirst(listener) {
  listeners.unshift(listener);
}

/** @param {string} group */
export const follow = (group) => askAlways({ follow: group });

/** @param {string} match */
export function askForBoards(match) {
  if ("DecompressionStream" in window) askAlways({ boards: match });
}

/** @param {object} request */
function askAlways(request) {
  standing.push(request);
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
  connect();
}

/**
 * Returns whether it was sent. A network can drop without closing anything, and only a question
 * that goes unanswered shows it.
 * @param {object} question
 */
export function ask(question) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(question));
  clearTimeout(silence);
  clearTimeout(quiet);
  silence = setTimeout(drop, PATIENCE);
  quiet = setTimeout(() => ask({}), PING_AFTER);
  return true;
}

/** @param {Message} message */
function tell(message) {
  for (const listener of listeners) listener(message);
}

export function connect() {
  if (socket) return;
  clearTimeout(retry);
  const opened = new WebSocket(`${location.origin.replace("http", "ws")}/ws/`);
  socket = opened;
  silence = setTimeout(drop, PATIENCE);
  opened.onopen = () => {
    for (const request of standing) opened.send(JSON.stringify(request));
    ask({});
  };
  opened.onmessage = reader();
  opened.onclose = drop;
}

/** A board comes zipped, just ahead of the message that it belongs to. */
function reader() {
  answered = false;
  let inOrder = Promise.resolve();
  /** @type {Promise<string | undefined> | undefined} */
  let coming;

  /** @param {Message} message */
  function read(message) {
    // The first pong comes once every group is joined, so nothing later can be missed.
    if (message.topic === "pong" && !answered) {
      answered = true;
      failures = 0;
      document.documentElement.dataset.socket = "open";
      tell({ topic: "catch-up" });
    }
    tell(message);
  }

  return (/** @type {MessageEvent} */ { data }) => {
    clearTimeout(silence);
    const board = coming;
    coming = data instanceof Blob ? unzip(data).catch(() => undefined) : undefined;
    if (coming) return;
    inOrder = inOrder
      .then(async () => read({ ...JSON.parse(data), board: await board }))
      .catch(reportError);
  };
}

/** @param {Blob} zipped */
const unzip = (zipped) =>
  new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).text();

function drop() {
  clearTimeout(silence);
  if (socket) {
    Object.assign(socket, { onclose: null, onmessage: null, onopen: null });
    socket.close();
  }
  socket = undefined;
  document.documentElement.dataset.socket = "closed";
  const wait = Math.min(500 * 2 ** failures++, 15_000);
  retry = setTimeout(connect, wait * (0.5 + Math.random()));
}

function wake() {
  if (document.hidden) return;
  if (failures) connect();
  tell({ topic: "catch-up" });
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
