// The address bar.

import { address } from "./api.js";

/** Goes to another screen. @param {string} url */
export function go(url, replace = false) {
  if (replace) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Keeps the address true to the screen, so that it can be bookmarked. @param {Params} changes */
export function updateAddress(changes) {
  const now = new URLSearchParams(location.search);
  const kept = Object.fromEntries([...now.keys()].map((key) => [key, now.getAll(key)]));
  const url = address(location.pathname, { ...kept, ...changes });
  if (url !== location.pathname + location.search) history.replaceState(null, "", url);
}

/** @param {string} name */
export function setTitle(name) {
  document.title = `${name} · Rout`;
}
