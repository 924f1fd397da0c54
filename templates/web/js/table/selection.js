// Picking several cards for one line, and joining their words.

import { h } from "../dom.js";
import { button } from "../parts/controls.js";

/** For each item that is picked: its group and how many. @typedef {Map<SelectionItem, { group: number, copies: number }>} Picks */

/** What is picked at first: the card that was touched, and any that are usually wanted. @param {CardSelection} selection @param {string | null} key @returns {Picks} */
export function firstPicks({ items }, key) {
  const wanted = items.filter((item) => item.group !== null || item.key === key);
  return new Map(wanted.map((item) => [item, { group: item.group ?? 0, copies: 1 }]));
}

/** Each touch adds a copy or goes on to the next group, and after the last puts the item back. @param {CardSelection} selection @param {Picks} picks @param {SelectionItem} item */
export function step({ groups }, picks, item) {
  const { group, copies } = picks.get(item) ?? { group: 0, copies: 0 };
  if (copies < item.copies) picks.set(item, { group, copies: copies + 1 });
  else if (group + 1 < groups.length) picks.set(item, { group: group + 1, copies });
  else picks.delete(item);
}

/** @param {Picks} picks */
export function pickedCount(picks) {
  return [...picks.values()].reduce((sum, { copies }) => sum + copies, 0);
}

/** @param {CardSelection} selection @param {Picks} picks */
export function lineOf({ head, groups, tail, is_counted }, picks) {
  const lists = groups.map(({ before, after }, at) => {
    const words = [...picks]
      .filter(([, { group }]) => group === at)
      .flatMap(([{ word }, { copies }]) => (is_counted ? `${copies} ${word}` : Array(copies).fill(word)));
    return words.length ? before + words.join(", ") + after : "";
  });
  return head + lists.join("") + tail;
}

/** What a picked item says of itself. @param {CardSelection} selection @param {Picks} picks @param {SelectionItem} item */
export function pickLabel({ groups }, picks, item) {
  const pick = picks.get(item);
  return pick && (groups[pick.group].label || (item.copies > 1 ? `×${pick.copies}` : "✓"));
}

/** @param {CardSelection} selection @param {Picks} picks @param {(item: SelectionItem) => void} touch */
export function drawItems(selection, picks, touch) {
  const chip = (/** @type {SelectionItem} */ item) => {
    const label = pickLabel(selection, picks, item);
    return button([item.label, label && h("b", {}, ` ${label}`)], () => touch(item), {
      class: `chip ${item.is_allowed ? "" : "barred"}`,
      "aria-pressed": Boolean(label),
      "data-key": `item ${item.key} ${item.word}`,
    });
  };
  return h("div", { class: "row choices" }, selection.items.map(chip));
}
