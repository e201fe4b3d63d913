// Whether the site answers. While it doesn't, the table asks again every two seconds.

import { connect } from "../site/socket.js";

const TRY_EVERY = 2_000;

let lost = false;
let retry = 0;

export const isLost = () => lost;

/** @param {() => void} tryAgain */
export function lose(tryAgain) {
  lost = true;
  clearTimeout(retry);
  retry = setTimeout(tryAgain, TRY_EVERY);
}

export function regain() {
  if (lost) connect();
  lost = false;
}
