// The three decks: their counts, and their lines.

import { fill, h } from "../dom.js";
import { pip, tierPip } from "../parts/card.js";
import { iconButton } from "../parts/controls.js";

/** @import { Count } from "./records.js" */
/** @typedef {(edit: Edit, kind?: Kind | null) => void} MakeEdit */

/** @type {[Kind | null, string][]} */
const PARTS = [
  ["unit", "Units"],
  ["building", "Buildings"],
  ["faction", "Banners"],
  [null, "Unknown names"],
];

/** @param {Size[]} sizes @param {Count[]} counts */
export function meters(sizes, counts) {
  return sizes.map(({ kind, required }) => {
    const name = PARTS.find(([own]) => own === kind)?.[1];
    const found = counts.reduce((sum, [, count, own]) => sum + (own === kind ? count : 0), 0);
    const state = found === required ? "full" : found > required ? "over" : "short";
    const share = Math.min(1, found / Math.max(1, required));
    return h(
      "p",
      { class: `meter ${state}`, "--share": share },
      h("span", { class: "eyebrow" }, name),
      " ",
      h("b", {}, found),
      ` / ${required}`,
    );
  });
}

/** @param {string} name @param {Kind | null} kind @param {MakeEdit} change @param {(name: string) => void} open */
function line(name, kind, change, open) {
  const less = iconButton(
    "minus",
    `Remove one ${name}`,
    () => held && change({ edit: "remove", name, count: 1 }, kind),
  );
  const more = iconButton("plus", `Add one ${name}`, () => change({ edit: "add", name, count: 1 }, kind), {
    disabled: !kind,
  });
  const [figure, pips] = [h("b"), h("span", { class: "pips" })];
  const label = kind
    ? h("button", { type: "button", class: "name", onclick: () => open(name) }, name)
    : h("span", { class: "name" }, name);
  const element = h("li", { class: kind ? "" : "unknown" }, less, figure, more, label, pips);
  let held = 0;
  return {
    element,
    /** @param {number} count @param {Card | null | undefined} card */
    update(count, card) {
      held = count;
      figure.textContent = String(count);
      element.classList.toggle("gone", !count);
      if (card?.tier) fill(pips, tierPip(card.tier), pip("cost", card.cost, `cost ${card.cost}`));
    },
  };
}

/**
 * The deck's lines. Each stays where it is, even at a count of 0, so that a second click finds the same card.
 * @param {MakeEdit} change @param {(name: string) => void} open
 */
export function deckLines(change, open) {
  const parts = new Map(
    PARTS.map(([kind, title]) => [
      kind,
      h("div", { hidden: true }, h("h2", { class: "ruled" }, title), h("ul", { class: "lines" })),
    ]),
  );
  /** By kind and name. @type {Map<string, ReturnType<typeof line>>} */
  const lines = new Map();
  const element = h("div", { class: "deck-lines" }, [...parts.values()]);
  let counted = new Set();

  /** Lines at 0 go when nobody is about to click. */
  function sweep() {
    if (element.matches(":hover, :focus-within")) return;
    for (const [key, { element }] of lines) if (!counted.has(key) && lines.delete(key)) element.remove();
    for (const part of parts.values()) part.hidden = !part.querySelector("li");
  }
  let isTouched = false;
  element.addEventListener("pointerdown", ({ pointerType }) => (isTouched = pointerType !== "mouse"));
  element.addEventListener("pointerleave", () => isTouched || sweep());

  /** @param {Count[]} counts @param {Study | null} study */
  function update(counts, study) {
    counted = new Set(counts.map(([name, , kind]) => `${kind} ${name}`));
    for (const [key, own] of lines) if (!counted.has(key)) own.update(0, null);
    for (const [name, count, kind] of counts) {
      const own = lines.get(`${kind} ${name}`) ?? line(name, kind, change, open);
      lines.set(`${kind} ${name}`, own);
      own.update(count, study?.listing.find((listed) => listed.name === name)?.card);
      const part = parts.get(kind);
      if (!own.element.parentElement) part?.lastElementChild?.append(own.element);
      part?.removeAttribute("hidden");
    }
    if (!isTouched) sweep();
  }
  return { element, update };
}
