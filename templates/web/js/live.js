// Following the server's cards and files, so that no screen shows what has since changed.

import { get, send } from "./api.js";

const POLL_MS = 1500;

/** @typedef {(hasNewCards: boolean) => unknown} Listener */

/** @type {Set<Listener>} */
const listeners = new Set();
/** One object for the life of the page, which is kept current. @type {About | undefined} */
let about;
/** @type {Followed | undefined} */
let seen;
let [polls, unfinished] = [Promise.resolve(), 0];
/** @type {(about: About, isUnhandled: boolean) => void} */
let aboutChanged = () => {};

async function poll() {
  /** @type {Followed} */
  const now = await send("follow", {});
  if (now.about === seen?.about && now.files === seen.files) return;
  const [before, isFirst, isNewAbout] = [about?.set.stamp, !about, now.about !== seen?.about];
  if (!about || isNewAbout) about = Object.assign(about ?? {}, /** @type {About} */ (await get("about")));
  seen = now;
  const hasNewCards = !isFirst && about.set.stamp !== before;
  if (isNewAbout) aboutChanged(about, hasNewCards && !listeners.size);
  for (const listener of [...listeners]) listener(hasNewCards);
}

/** Runs `work` when no poll is under way, and lets none begin meanwhile. @template T @param {() => Promise<T>} work */
function inTurn(work) {
  unfinished += 1;
  const done = polls.then(work).finally(() => (unfinished -= 1));
  polls = done.then(
    () => {},
    () => {},
  );
  return done;
}

/** Takes up any change now. A server that does not answer is shown as such, and is no error here. */
export function catchUp() {
  return inTurn(poll).catch(() => {});
}

/** Makes a change to the cards, which no poll sees half done, and then takes it up. @template T @param {() => Promise<T>} change */
export async function changeCards(change) {
  const result = await inTurn(change);
  await catchUp();
  return result;
}

/** What the server says of itself. The object changes as the server's cards do. */
export async function currentAbout() {
  if (!about) await inTurn(poll);
  return /** @type {About} */ (about);
}

/** Has `listener` called whenever cards, decks or settings change, until the screen is left. @param {Listener} listener @param {AbortSignal} left */
export function onChange(listener, left) {
  if (left.aborted) return;
  listeners.add(listener);
  left.addEventListener("abort", () => listeners.delete(listener));
}

/** @param {typeof aboutChanged} changed `isUnhandled` says that the cards are new, and the screen is not listening */
export function startFollowing(changed) {
  aboutChanged = changed;
  const check = () => document.hidden || unfinished || catchUp();
  setInterval(check, POLL_MS);
  addEventListener("focus", check);
  document.addEventListener("visibilitychange", check);
}
