// Lines that are written by touching the table: adding them, ruling on them, and taking them back.

import { h } from "../dom.js";
import { button, verdictBadge } from "../parts/controls.js";
import { refusal } from "../table/ruling.js";

/** A log with some lines after one of its own, and the number of the last of them. @param {string} text @param {number} after @param {string} lines */
export function withLines(text, after, lines) {
  const old = text.trimEnd().split("\n");
  const added = lines.split("\n").map((line) => (/^(turn|play|result) /.test(line) ? line : `  ${line}`));
  const at = Math.min(after, old.length);
  return { text: `${old.toSpliced(at, 0, ...added).join("\n")}\n`, last: at + added.length };
}

/**
 * The ruling on lines that have just been added.
 * @param {Finding[]} before the log's faults without them @param {Finding[]} faults with them
 * @param {{ first: number, last: number, line: string, undo: () => unknown, excuses: Child }} added
 */
export function rulingOn(before, faults, { first, last, line, undo, excuses }) {
  const isOld = (/** @type {Finding} */ fault) =>
    before.some((old) => old.line === fault.line && old.message === fault.message);
  const earlier = faults.filter((fault) => (fault.line ?? 0) <= last);
  // An unpaid manage bill is reported on its turn's line, above the action that reached it.
  const own = earlier.filter((fault) => (fault.line ?? 0) >= first || !isOld(fault));
  if (own.length) return refusal(own, [button("Take it back", undo, { class: "button primary" }), excuses]);
  const verdict = earlier.length
    ? h("span", {}, `No fault of its own, but see line ${earlier[0].line}:`)
    : verdictBadge("legal");
  return h("p", { class: "ruling row", role: "status" }, verdict, h("code", {}, line));
}

/**
 * The lines after a position, with each renamed player's new name wherever a log names a player.
 * @param {string} text @param {string} before the position's lines @param {string} after
 */
export function withPlayersRenamed(text, before, after) {
  const [old, names] = [before, after].map((lines) => lines.match(/(?<=^player ).*/gm) ?? []);
  const rename = (/** @type {string} */ text, /** @type {string} */ name, /** @type {number} */ seat) => {
    const word = name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    const places = [
      `(?<=(?:^|:)[ \\t]*)${word}(?=:)`,
      `(?<=^|[\\s,])${word}(?=['’]s )`,
      `(?<=(?:^|:)[ \\t]*(?:turn|clash|intercept|result|maneuver .* to) )${word}(?=\\s|$)`,
    ];
    return text.replace(new RegExp(places.join("|"), "gim"), () => names[seat] ?? name);
  };
  return old.reduce(rename, text);
}
