// The box that adds cards by name, and shows which card it would take.

import { faultsOf, get, latest } from "../api.js";
import { fill, h } from "../dom.js";
import { findings } from "../parts/findings.js";

/** @param {string} typed such as `3 riv`, `-1 riv` or `riv` */
function parse(typed) {
  const [, figure = "1", name] = /^(?:([+-]?\d{1,3})x?\s+)?(.*)$/i.exec(typed.trim()) ?? [];
  return { by: Number(figure), name };
}

/**
 * @param {() => { set: SetInfo, faction: string | null, held: Map<string, number> }} deck
 * @param {(card: Card, by: number) => void} change @param {AbortSignal} left
 */
export function quickAdd(deck, change, left) {
  const input = h("input", {
    type: "text",
    role: "combobox",
    "aria-label": "Add by name, with a count before it",
    "aria-controls": "matches",
    "aria-expanded": false,
    placeholder: "Add: 3 name",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const list = h("ul", { id: "matches", role: "listbox", "aria-label": "Matching cards" });
  const errors = h("div", { role: "alert" });
  const popup = h(
    "div",
    { class: "matches", hidden: true, onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
    errors,
    list,
  );
  /** What is offered, for which text, and which one Enter takes. @type {{ typed: string, by: number, cards: Card[], chosen: number }} */
  let offer = { typed: "", by: 1, cards: [], chosen: -1 };
  let entries = Promise.resolve();

  /** @param {string} typed @param {AbortSignal} [signal] @returns {Promise<typeof offer>} */
  async function match(typed, signal) {
    const { set, faction, held } = deck();
    /** @type {(typed: string) => Promise<NameMatches>} */
    const ask = (typed) => get("cards/matches", { typed, faction, set: set.name || null }, signal);
    let { by, name } = parse(typed);
    let { matches, others } = await ask(name);
    // A name may itself start with a number, as `2 Guns` does.
    const whole = name === typed.trim() ? null : (await ask(typed.trim())).matches[0];
    if (whole?.name.toLowerCase() === typed.trim().toLowerCase()) [by, matches, others] = [1, [whole], []];
    if (by < 0)
      [matches, others] = [matches, others].map((cards) => cards.filter((card) => held.has(card.name)));
    return { typed, by, cards: [...matches, ...others], chosen: matches.length ? 0 : -1 };
  }

  /** @param {Finding[]} faults */
  function draw(faults = []) {
    const { typed, by, cards, chosen } = offer;
    const option = (/** @type {Card} */ card, /** @type {number} */ at) =>
      h(
        "li",
        { role: "option", id: `match-${at}`, "aria-selected": at === chosen, onclick: () => take(card, by) },
        h("b", {}, by < 0 ? `−${-by}` : `+${by}`),
        h("span", {}, card.name),
        h("small", {}, `${card.faction} ${card.kind === "faction" ? "banner" : card.kind}`),
      );
    const whose = by < 0 ? " in the deck" : deck().faction ? ` of ${deck().faction}` : "";
    const none =
      typed &&
      chosen < 0 &&
      !faults.length &&
      h("p", { class: "quiet" }, `No card${whose} is named like “${parse(typed).name}”.`);
    fill(errors, findings(faults), none);
    fill(list, cards.map(option));
    list.hidden = !cards.length;
    popup.hidden = !typed && !faults.length;
    input.setAttribute("aria-expanded", String(!popup.hidden));
    if (chosen < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `match-${chosen}`);
  }

  /** @param {typeof offer} [next] @param {Finding[]} [faults] */
  function show(next = { typed: "", by: 1, cards: [], chosen: -1 }, faults) {
    offer = next;
    draw(faults);
  }

  const suggest = latest(
    async (signal) => show(parse(input.value).name ? await match(input.value, signal) : undefined),
    (faults) => show(undefined, faults),
    left,
  );

  /** @param {Card} card @param {number} by */
  function take(card, by) {
    input.value = "";
    suggest();
    change(card, by);
  }

  /** A line that is entered before its matches have come is taken in its turn. @param {string} typed */
  async function enter(typed) {
    try {
      const found = await match(typed);
      if (found.chosen >= 0) return change(found.cards[found.chosen], found.by);
      input.value ||= typed;
      show(found);
    } catch (cause) {
      input.value ||= typed;
      show(undefined, faultsOf(cause));
    }
  }

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = input.value;
    if (!parse(typed).name) return;
    if (offer.typed === typed && offer.chosen >= 0) return take(offer.cards[offer.chosen], offer.by);
    input.value = "";
    suggest();
    entries = entries.then(() => enter(typed));
  };
  input.addEventListener("input", () => suggest(40));
  input.addEventListener("focus", () => suggest());
  input.addEventListener("blur", () => show());
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") show();
    if (!step || !offer.cards.length) return;
    event.preventDefault();
    show({ ...offer, chosen: Math.max(0, Math.min(offer.cards.length - 1, offer.chosen + step)) });
    list.children[offer.chosen].scrollIntoView({ block: "nearest" });
  });
  return h("form", { class: "quick", onsubmit }, input, popup);
}
