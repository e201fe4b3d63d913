// However the socket fails, the board is never more than half a minute behind.

import { ask } from "../site/socket.js";
import { report } from "./presence.js";
import { refresh } from "./queue.js";
import { revision, table, truth } from "./showing.js";

const ASK_EVERY = 25_000;
const PATIENCE = 3_000;
// The socket's answer leaves out what seldom changes, such as a name.
const FETCH_EVERY = 300_000;

/** @type {number | undefined} */
let unanswered;

function doWithout() {
  if (table.dataset.presence) report(true);
  refresh();
}

/** @param {{ revision: number, company: boolean }} answer */
export function compare(answer) {
  clearTimeout(unanswered);
  const { company, closing } = truth().dataset;
  const isBehind = answer.revision > revision() || answer.company !== (company === "yes");
  if (isBehind || closing !== undefined) refresh();
}

setInterval(() => {
  if (document.hidden) return;
  const asked = ask({ at: table.dataset.match, seen: Number(truth().dataset.entries) });
  unanswered = setTimeout(doWithout, asked ? PATIENCE : 0);
}, ASK_EVERY);
setInterval(() => document.hidden || refresh(), FETCH_EVERY);
