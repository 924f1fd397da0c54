// The browser's local and session storage. If it is full or turned off, nothing is stored.

/** @typedef {"localStorage" | "sessionStorage"} StorageArea */

/** @template T @param {string} key @param {StorageArea} area @returns {T | null} */
export function load(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(`rout1:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether it was stored. `null` removes the key. @param {string} key @param {unknown} value @param {StorageArea} area */
export function store(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(`rout1:${key}`);
    else window[area].setItem(`rout1:${key}`, JSON.stringify(value));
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
