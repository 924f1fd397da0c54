// The three decks: their counts, and their lines.

import { h } from "../dom.js";
import { pip, showCard, tierPip } from "../parts/card.js";
import { iconButton } from "../parts/controls.js";

/** @type {[Kind | null, string][]} */
const PARTS = [
  ["unit", "Units"],
  ["building", "Buildings"],
  ["faction", "Banners"],
  [null, "Unknown names"],
];

/** @param {Size[]} sizes */
export function meters(sizes) {
  return sizes.map(({ kind, found, required }) => {
    const name = PARTS.find(([own]) => own === kind)?.[1];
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

/** @param {Listed} listed @param {SetInfo} set @param {(edit: Edit) => void} change */
function line({ name, count, card }, set, change) {
  const open = {
    type: "button",
    class: "name",
    "data-key": `name ${name}`,
    onclick: () => showCard(name, set),
  };
  return h(
    "li",
    { class: card ? "" : "unknown" },
    iconButton("minus", `Remove one ${name}`, () => change({ edit: "remove", name, count: 1 })),
    h("b", {}, count),
    iconButton("plus", `Add one ${name}`, () => change({ edit: "add", name, count: 1 }), { disabled: !card }),
    card ? h("button", open, name) : h("span", { class: "name" }, name),
    card?.tier && [tierPip(card.tier), pip("cost", card.cost, `cost ${card.cost}`)],
  );
}

/** @param {Study} study @param {(edit: Edit) => void} change */
export function lines({ listing, set }, change) {
  return PARTS.map(([kind, title]) => {
    const own = listing.filter((listed) => listed.kind === kind).map((listed) => line(listed, set, change));
    return own.length > 0 && [h("h2", { class: "ruled" }, title), h("ul", { class: "lines" }, own)];
  });
}
