// What the browser remembers. It may have no room, or refuse: then nothing is remembered.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @template T @param {string} key @param {Store} store @returns {T | null} */
export function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`rout1:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether it was kept. `null` forgets. @param {string} key @param {unknown} value @param {Store} store */
export function keep(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(`rout1:${key}`);
    else window[store].setItem(`rout1:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} start */
export function keysFrom(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`rout1:${start}`));
    return keys.map((key) => key.slice("rout1:".length));
  } catch {
    return [];
  }
}
