// What every page does for the casual games on this device: it saves their moves, keeps their pages
// for when there is no connection, and clears them away when somebody else comes.

import { hear } from "../site/socket.js";
import { ifAllowed } from "../site/storage.js";
import { words } from "../site/words.js";
import { ask, saveAllOf, tell } from "./saving.js";
import { allKept, forget, unsavedIn } from "./store.js";

const TRY_LATER = [0, 429, 502, 503, 504];
const canKeepPages = isSecureContext && "serviceWorker" in navigator && "caches" in window;
const here = document.getElementById("casual") && document.getElementById("table")?.dataset.match;
const { owner } = document.body.dataset;
const CACHE = `kept for ${owner}`;

const withUnsavedMoves = () => allKept().filter((kept) => unsavedIn(kept).length);

/**
 * Resolves to whether any must be tried again. Somebody else's moves wait for their next login.
 * @param {string | null} [but]
 */
async function saveAll(but) {
  let isLeft = false;
  for (const { game } of withUnsavedMoves().filter(({ game }) => game.id !== but)) {
    const status = await saveAllOf(game.id);
    isLeft ||= TRY_LATER.includes(status);
    if (status === 404) forget(game.id);
    document.body.dispatchEvent(new Event("live:turns"));
  }
  return isLeft;
}

/** @param {string[]} pages the addresses of those that may still be opened with no connection */
function forgetSaved(pages) {
  for (const kept of allKept()) {
    const isWanted = kept.game.id === here || pages.some((page) => page.includes(kept.game.id));
    if (!isWanted && !unsavedIn(kept).length) forget(kept.game.id);
  }
}

/** Makes the cache hold what the server lists. Nothing goes until all that replaces it has come. */
async function fillCache() {
  if (!(await navigator.serviceWorker.register("/service-worker.js"))) return;
  const cache = await caches.open(CACHE);
  const looks = document.documentElement.className.replace(/\bjs\b/, "").trim();
  /** @type {string[] | undefined} */
  const wanted = (await ask("/offline/keep/", { looks }))?.data;
  if (!wanted) return;
  const held = (await cache.keys()).map(({ url }) => url.slice(location.origin.length));
  const missing = wanted.filter((url) => !held.includes(url));
  await cache.addAll(missing.map((url) => new Request(url, { redirect: "error" })));
  await Promise.all(held.filter((url) => !wanted.includes(url)).map((url) => cache.delete(url)));
  await navigator.serviceWorker.ready;
  forgetSaved(wanted);
  document.documentElement.dataset.kept = `${wanted.filter((url) => url.includes("?")).length}`;
}

let keeping = Promise.resolve();

export function keepForOffline() {
  // A full disk or a lost connection leaves what was kept before, and the next page tries again.
  if (canKeepPages) keeping = keeping.then(fillCache).catch(() => {});
  else forgetSaved([]);
}

async function clearOthersAway() {
  if (owner !== ifAllowed((storage) => storage.owner ?? "")) {
    forgetSaved([]);
    ifAllowed(() => sessionStorage.clear());
  }
  ifAllowed((storage) => (owner ? storage.setItem("owner", owner) : storage.removeItem("owner")));
  const names = canKeepPages ? await caches.keys() : [];
  await Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
}

async function arrive() {
  if (owner === undefined) return; // An error page may not know who is there.
  await clearOthersAway().catch(() => {});
  if (owner) await saveAll(here);
  const isHome = location.pathname === "/" && !document.getElementById("spares");
  if (here || isHome) keepForOffline();
}

if (document.readyState === "complete") arrive();
else addEventListener("load", arrive);
hear(({ topic }) => topic === "catch-up" && owner && saveAll(here));

/** @type {HTMLFormElement | undefined} */
let cleared;

// Any form may log out, change the user or end the game, so the moves go first.
addEventListener(
  "submit",
  async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form === cleared || form.method !== "post" || !withUnsavedMoves().length) return;
    event.preventDefault();
    event.stopPropagation();
    // With no connection, New deal leads to the deals that were fetched ahead.
    const hasSpares = form.id === "new-deal" && navigator.serviceWorker?.controller;
    if ((await saveAll()) && !hasSpares) return tell(words("save-first"));
    cleared = form;
    form.requestSubmit(event.submitter?.isConnected ? event.submitter : undefined);
    cleared = undefined;
  },
  { capture: true },
);
