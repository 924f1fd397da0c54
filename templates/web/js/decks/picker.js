// The cards to choose from, which are clicked or keyed into the deck.

import { latest } from "../api.js";
import { fill, h } from "../dom.js";
import { showCard } from "../parts/card.js";
import { iconButton } from "../parts/controls.js";
import { factionQuery } from "../parts/filters.js";
import { findings } from "../parts/findings.js";
import { cardSearch, find, tile } from "../parts/search.js";

/** @param {Study} study @param {(edit: Edit) => void} change @param {AbortSignal} left */
export function cardPicker(study, change, left) {
  const { set } = study;
  let faction = study.check.faction;
  let held = new Map(study.listing.map(({ name, count }) => [name, count]));
  const changeCount = (/** @type {string} */ name, /** @type {number} */ by) =>
    by && change({ edit: by > 0 ? "add" : "remove", name, count: Math.abs(by) });

  /** @param {Element} item */
  function recount(item) {
    const count = held.get(item.getAttribute("data-name") ?? "") ?? 0;
    item.classList.toggle("held", count > 0);
    fill(/** @type {Element} */ (item.querySelector(".copies")), count || "");
  }

  /** @param {Card} card */
  function cell(card) {
    const { name } = card;
    const takeOne = () => held.has(name) && changeCount(name, -1);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (/^\d$/.test(event.key)) changeCount(name, Number(event.key) - (held.get(name) ?? 0));
      else if (["+", "="].includes(event.key)) changeCount(name, 1);
      else if (["-", "Backspace", "Delete"].includes(event.key)) takeOne();
      else if (event.key === "i") showCard(name, set);
      else return;
      event.preventDefault();
    };
    const item = h(
      "li",
      { "data-name": name, onkeydown },
      tile(card, set, () => changeCount(name, 1), "Add "),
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

  const errors = h("div", { class: "trouble quick-trouble", role: "alert" });
  const quick = h("input", {
    type: "text",
    "aria-label": "Add by name, with a count before it",
    placeholder: "Add: 3 name",
    autocomplete: "off",
  });
  /** `3 riv` adds three of the best match, in the deck's own faction if it has one, and `-1 riv` takes one out. @param {string} typed */
  const enter = (typed) =>
    latest(
      async (signal) => {
        const [, figure = "1", q] = /^(?:([+-]?\d{1,3})x?\s+)?(.*)$/i.exec(typed.trim()) ?? [];
        if (!q) return;
        const { cards } = await find({ q }, set, signal);
        const card =
          cards.find((card) => card.name.toLowerCase() === q.toLowerCase()) ??
          cards.find((card) => card.faction === faction) ??
          cards[0];
        fill(errors, !card && findings([{ severity: "error", message: `no card matches \`${q}\`` }]));
        if (card) changeCount(card.name, Number(figure));
        else quick.value ||= typed;
      },
      (faults) => {
        quick.value ||= typed;
        fill(errors, findings(faults));
      },
    )();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = quick.value;
    quick.value = "";
    enter(typed);
  };

  const asked = { q: factionQuery(faction, set), sort: "kind", reverse: false };
  const search = cardSearch({
    set,
    asked,
    cell,
    left,
    extra: h("form", { class: "quick", onsubmit }, quick),
  });
  search.firstElementChild?.after(errors);
  return {
    set,
    element: search,
    /** @param {Study} now */
    update(now) {
      faction = now.check.faction;
      held = new Map(now.listing.map(({ name, count }) => [name, count]));
      search.querySelectorAll("[data-name]").forEach(recount);
    },
  };
}
