// A search box with its filters and its grid of cards.

import { faultsOf, get, isOffline, latest } from "../api.js";
import { capital, count, fill, h } from "../dom.js";
import { describe, face } from "./card.js";
import { button, iconButton, select } from "./controls.js";
import { filters } from "./filters.js";
import { findings } from "./findings.js";
import { icon } from "./icons.js";

const SORTS = ["relevance", "name", "kind", "faction", "cost", "damage", "speed", "energy", "tier"];

/** @typedef {{ q: string, sort: string, reverse: boolean }} Asked */

/**
 * Searches as a person types: a last word that finds nothing is taken as the start of one.
 * @param {Partial<Asked> & { q: string, offset?: number }} asked @param {SetInfo} set @param {AbortSignal} [signal]
 * @returns {Promise<Found & { q: string }>}
 */
export async function find(asked, set, signal) {
  const ask = async (/** @type {string} */ q) => ({
    .../** @type {Found} */ (await get("cards", { ...asked, q, set: set.name || null }, signal)),
    q,
  });
  const found = await ask(asked.q);
  if (found.total || !/(^|\s|name:|text:|flavor:)\p{L}+$/u.test(asked.q)) return found;
  const begun = await ask(`${asked.q}*`).catch(() => found);
  signal?.throwIfAborted();
  return begun.total ? begun : found;
}

/** The face as the main button of a tile. @param {Card} card @param {SetInfo} set @param {() => unknown} onclick */
export function tile(card, set, onclick, verb = "") {
  return h(
    "button",
    { type: "button", class: "thumb", "aria-label": verb + describe(card), onclick },
    face(card.name, set),
  );
}

/** Arrow keys move between the cards. @param {HTMLElement} grid @param {KeyboardEvent} event */
function moveFocus(grid, event) {
  const across = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  const at = [...grid.children].findIndex((cell) => cell.contains(document.activeElement));
  if (!step || event.altKey) return;
  event.preventDefault();
  grid.children[at + step]?.querySelector("button")?.focus();
}

/**
 * @param {{ set: SetInfo, asked: Asked, cell: (card: Card) => HTMLElement, left?: AbortSignal,
 *   changed?: (asked: Asked) => void, answered?: (q: string | null) => void,
 *   extra?: Child }} options `cell` makes a card's `li`, and `answered` gets null for a query that cannot be read
 */
export function cardSearch({ set, asked, cell, left, changed, answered, extra }) {
  const hint = {
    placeholder: 'repair   cost<=2   text:"+1 damage"',
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  };
  const input = h("input", { type: "search", "aria-label": "Search cards", value: asked.q, ...hint });
  const errors = h("div", { class: "trouble", role: "status" });
  const [total, grid] = [
    h("p", { class: "total", role: "status" }),
    h("ul", { class: "grid", "aria-label": "Cards" }),
  ];
  const more = button("Show more", () => showMore(), { hidden: true, class: "button more" });
  /** Cells are kept from one search to the next, so that their pictures do not blink. @type {Map<string, HTMLElement>} */
  let cells = new Map();
  let shown = { ...asked };

  const failed = (/** @type {Finding[]} */ faults) => {
    input.setAttribute("aria-invalid", "true");
    more.hidden = true;
    fill(errors, findings(faults));
    // With the server stopped, the cards on screen are still worth clicking.
    if (isOffline()) return;
    shown = { ...asked };
    answered?.(null);
    fill(total);
    fill(grid);
  };
  const chips = filters({ currentSet: () => set, read: () => asked.q, write, failed, left });
  const search = latest(
    async (signal) => {
      changed?.(asked);
      const found = await find(asked, set, signal);
      shown = { ...asked, q: found.q };
      answered?.(found.q);
      cells = new Map(found.cards.map((card) => [card.name, cells.get(card.name) ?? cell(card)]));
      input.removeAttribute("aria-invalid");
      const offers = found.suggestions.map((text) => button(text, () => write(text), { class: "chip" }));
      const nothing = h(
        "div",
        { class: "empty" },
        h("h2", {}, "No card matches"),
        offers.length > 0 && h("p", {}, "Try ", offers),
      );
      fill(errors, findings(found.notes), !found.total && nothing);
      fill(total, count(found.total, "card"));
      fill(grid, [...cells.values()]);
      more.hidden = cells.size >= found.total;
    },
    failed,
    left,
  );

  async function showMore() {
    const before = shown;
    more.hidden = true;
    try {
      const found = await find({ ...shown, offset: cells.size }, set, left);
      if (before !== shown) return;
      for (const card of found.cards)
        if (!cells.has(card.name)) cells.set(card.name, grid.appendChild(cell(card)));
      more.hidden = cells.size >= found.total;
    } catch (cause) {
      failed(faultsOf(cause));
    }
  }

  /** @param {string} q */
  function write(q, delay = 0) {
    asked.q = q;
    if (input.value !== q) input.value = q;
    chips.update(delay);
    search(delay);
  }

  const reorder = (/** @type {Partial<Asked>} */ change) => {
    Object.assign(asked, change);
    reverse.setAttribute("aria-pressed", String(asked.reverse));
    search();
  };
  const sorts = SORTS.map((sort) => [sort, capital(sort)]);
  const sort = select(sorts, asked.sort, (sort) => reorder({ sort }), { "aria-label": "Sort by" });
  const reverse = iconButton("reverse", "Reverse the order", () => reorder({ reverse: !asked.reverse }), {
    "aria-pressed": asked.reverse,
  });
  const unfold = iconButton(
    "filter",
    "Filters",
    () => unfold.setAttribute("aria-expanded", String(chips.element.classList.toggle("open"))),
    {
      class: "button square unfold",
      "aria-expanded": false,
    },
  );

  input.addEventListener("input", () => write(input.value, 60));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    grid.querySelector("button")?.focus();
  });
  grid.addEventListener("keydown", (event) => moveFocus(grid, event));
  const watcher = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && showMore(), {
    rootMargin: "600px",
  });
  watcher.observe(more);
  left?.addEventListener("abort", () => watcher.disconnect());
  write(asked.q);

  const bar = h(
    "div",
    { class: "search-bar", role: "search" },
    h("div", { class: "search-box" }, icon("search"), input),
    unfold,
    extra,
  );
  const order = h("div", { class: "result-bar" }, total, sort, reverse);
  return Object.assign(h("div", { class: "search" }, bar, chips.element, order, errors, grid, more), {
    /** Searches again, in cards that have changed. @param {SetInfo} now */
    useSet(now) {
      [set, cells] = [now, new Map()];
      write(asked.q);
    },
  });
}
