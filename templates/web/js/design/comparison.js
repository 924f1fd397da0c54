// What changed between two revisions, with the old face beside the new.

import { h } from "../dom.js";
import { face, fieldChange } from "../parts/card.js";

/** The most cards of each sort whose faces are shown. */
const SHOWN = 120;

/** @template T @param {string} title @param {string} kind @param {T[]} all @param {(item: T) => Child} draw */
function section(title, kind, all, draw) {
  const rest = all.length > SHOWN && h("p", { class: "quiet" }, `And ${all.length - SHOWN} more.`);
  const items = all.slice(0, SHOWN).map((item) => h("li", {}, draw(item)));
  return all.length > 0 && [h("h3", { class: "ruled" }, title), h("ul", { class: kind }, items), rest];
}

/** @param {RevisionComparison} comparison */
export function comparisonParts({ from, to, added, changed, retired, keywords, factions }) {
  const words = (/** @type {Difference} */ { name, fields }) => [h("h4", {}, name), fields.map(fieldChange)];
  const pair = (/** @type {Difference} */ change) => {
    const oldName = String(change.fields.find(({ field }) => field === "name")?.from ?? change.name);
    return [h("div", { class: "pair" }, face(oldName, from), face(change.name, to)), words(change)];
  };
  const parts = [
    section("Changed", "pairs", changed, pair),
    section("New", "faces", added, (name) => [face(name, to), h("span", { class: "unseen" }, name)]),
    section("Retired", "faces", retired, (name) => [face(name, from), h("span", { class: "unseen" }, name)]),
    section("Keywords", "timeline", keywords, words),
    section("Factions", "timeline", factions, words),
  ];
  return parts.some(Boolean)
    ? parts
    : h("p", { class: "dropzone" }, "These two revisions have the same cards.");
}
