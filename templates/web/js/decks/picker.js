// The cards to choose from, which are clicked or keyed into the deck.

import { fill, h } from "../dom.js";
import { refreshOpenCard, showCard } from "../parts/card.js";
import { iconButton } from "../parts/controls.js";
import { factionQuery } from "../parts/filters.js";
import { cardSearch, tile } from "../parts/search.js";
import { quickAdd } from "./quick-add.js";

/** @import { MakeEdit } from "./list.js" */
/** @import { Count } from "./records.js" */

/** @param {Study} study @param {MakeEdit} change @param {AbortSignal} left */
export function cardPicker({ set, check: { faction } }, change, left) {
  /** @type {Map<string, number>} */
  let held = new Map();

  /** @param {Card} card @param {number} by */
  function changeCount({ name, kind }, by) {
    const count = by > 0 ? by : Math.min(-by, held.get(name) ?? 0);
    if (count) change({ edit: by > 0 ? "add" : "remove", name, count }, kind);
  }

  /** @param {Element} item */
  function recount(item) {
    const count = held.get(item.getAttribute("data-name") ?? "") ?? 0;
    item.classList.toggle("held", count > 0);
    // Once shown, the − stays, so that a click too many does not land on the card under it and add one.
    if (count) item.classList.add("was-held");
    fill(/** @type {Element} */ (item.querySelector(".copies")), count || "");
  }

  /** @param {Card} card */
  function cell(card) {
    const { name } = card;
    const takeOne = () => changeCount(card, -1);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (/^\d$/.test(event.key)) change({ edit: "set", name, count: Number(event.key) }, card.kind);
      else if (["+", "="].includes(event.key)) changeCount(card, 1);
      else if (["-", "Backspace", "Delete"].includes(event.key)) takeOne();
      else if (event.key === "i") showCard(name, set);
      else return;
      event.preventDefault();
    };
    const item = h(
      "li",
      { "data-name": name, onkeydown },
      tile(card, set, () => changeCount(card, 1), "Add "),
      h("span", { class: "copies" }),
      iconButton("minus", `Take out ${name}`, takeOne, { class: "button square less", tabindex: -1 }),
      iconButton("info", `About ${name}`, () => showCard(name, set), {
        class: "button square about",
        tabindex: -1,
      }),
    );
    recount(item);
    return item;
  }

  const asked = { q: factionQuery(faction, set), sort: "kind", reverse: false };
  const search = cardSearch({
    set,
    asked,
    cell,
    left,
    extra: quickAdd(() => ({ set, faction, held }), changeCount, left),
  });
  return {
    element: search,
    /** @param {Count[]} counts @param {Study | null} study */
    update(counts, study) {
      held = new Map(counts.map(([name, count]) => [name, count]));
      search.querySelectorAll("[data-name]").forEach(recount);
      if (!study) return;
      faction = study.check.faction;
      if (study.set.stamp === set.stamp) return;
      search.useSet((set = study.set));
      refreshOpenCard(set);
    },
  };
}
