// Files that were dropped on one screen, for another to take.

import { go } from "../route.js";

/** @type {File[]} */
let handed = [];

/** @param {File[]} files @param {string} url */
export function handOver(files, url) {
  handed = files;
  go(url);
}

export function takeHandedFiles() {
  return handed.splice(0);
}
