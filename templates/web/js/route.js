// The address bar, and the browser's history.

import { address } from "./api.js";

// Safari throws if the address changes more than 100 times in 10 seconds, or in older versions 30. So a few changes
// are written at once, and further ones are merged and written at a steady rate.
const BURST = 20;
const INTERVAL_MS = 400;

/** The screen's address, while the address bar shows another. @type {string | null} */
let unwritten = null;
/** The open dialog that has its own history entry, and the address under it. @type {{ dialog: HTMLDialogElement, params: Params, under: string } | null} */
let layer = null;
/** What waits for the step back from a closed dialog's entry, while that is under way. @type {(() => void)[] | null} */
let waiting = null;
let [allowance, countedAt, timer] = [BURST, 0, 0];
let navigated = () => {};

const shown = () => location.pathname + location.search;

/** @param {string} url @param {Params} changes */
function changed(url, changes) {
  const { pathname, searchParams } = new URL(url, location.origin);
  const kept = Object.fromEntries([...searchParams.keys()].map((key) => [key, searchParams.getAll(key)]));
  return address(pathname, { ...kept, ...changes });
}

function write() {
  clearTimeout(timer);
  timer = 0;
  if (unwritten === null || waiting) return;
  const url = changed(unwritten, layer?.params ?? {});
  if (!layer) unwritten = null;
  if (url === shown()) return;
  allowance -= 1;
  try {
    history.replaceState(history.state, "", url);
  } catch {
    // An address that lags is better than a screen that fails.
  }
}

/** @param {() => void} step */
function afterStepBack(step) {
  if (waiting) waiting.push(step);
  else step();
}

/** Keeps the address true to the screen, so that it can be bookmarked. @param {Params} changes */
export function updateAddress(changes) {
  unwritten = changed(unwritten ?? shown(), changes);
  allowance = Math.min(BURST, allowance + (performance.now() - countedAt) / INTERVAL_MS);
  countedAt = performance.now();
  if (allowance >= 1) write();
  else timer ||= window.setTimeout(write, INTERVAL_MS);
}

/** The screen's address, with the changes that are not written yet. */
export function screenAddress() {
  return new URL(unwritten ?? shown(), location.origin);
}

/** Goes to another screen. @param {string} url */
export function go(url, replace = false) {
  afterStepBack(() => {
    write();
    [layer, unwritten] = [null, null];
    if (replace) history.replaceState(null, "", url);
    else history.pushState(null, "", url);
    navigated();
  });
}

/** Gives a dialog its own history entry, so that Back closes it. @param {HTMLDialogElement} dialog @param {Params} params */
export function closeOnBack(dialog, params = {}) {
  afterStepBack(() => {
    if (layer || !dialog.open) return;
    unwritten = changed(
      unwritten ?? shown(),
      Object.fromEntries(Object.keys(params).map((key) => [key, null])),
    );
    const under = unwritten;
    // After a reload, or Forward, the entry is there already.
    if (!history.state?.isDialog) {
      write();
      history.pushState({ isDialog: true }, "", under);
    }
    [layer, unwritten] = [{ dialog, params, under }, under];
    write();
  });
  dialog.addEventListener("close", () => {
    if (layer?.dialog !== dialog) return;
    [layer, waiting] = [null, []];
    history.back();
  });
}

/** Has `show` called whenever the address names another screen. @param {() => void} show */
export function onNavigation(show) {
  navigated = show;
  addEventListener("pagehide", write);
  addEventListener("popstate", () => {
    const [steps, closed] = [waiting, layer];
    [waiting, layer] = [null, null];
    if (!steps && closed?.under !== changed(shown(), {})) {
      unwritten = null;
      return show();
    }
    closed?.dialog.close();
    write();
    steps?.forEach((step) => step());
  });
}

/** @param {string} name */
export function setTitle(name) {
  document.title = `${name} · Rout`;
}
