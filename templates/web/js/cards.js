// The Cards screen.

import { address } from "./api.js";
import { h } from "./dom.js";
import { showCard } from "./parts/card.js";
import { button, dialog } from "./parts/controls.js";
import { icon } from "./parts/icons.js";
import { cardSearch, tile } from "./parts/search.js";
import { setTitle, updateAddress } from "./route.js";

const FORMS = [
  ["shield wall", "Every word, in the name, text or flavor"],
  ['"+1 damage"', "The phrase"],
  ["name:pit", "In one field: name, text or flavor"],
  ["kind:unit cost<=2", "Cost, damage, speed and energy take : = != < <= > >="],
  ["cost:2..4 damage>energy", "A range, or one number against another"],
  ["tier:green2 grants:any", "Tiers that a card needs or grants"],
  ["(keyword:manage or keyword:unique) -kind:building", "Either, not, and groups"],
];

function explainQueries() {
  const form = (/** @type {string[]} */ [q, meaning]) => [
    h("dt", {}, h("a", { href: address("/cards", { q }) }, h("code", {}, q))),
    h("dd", {}, meaning),
  ];
  dialog("Writing a search", h("dl", { class: "forms" }, FORMS.map(form)));
}

/** @type {Page} */
export async function cardsPage({ set }, params, left) {
  const asked = {
    q: params.get("q") ?? "",
    sort: params.get("sort") ?? "relevance",
    reverse: params.has("reverse"),
  };
  const open = (/** @type {string} */ card) => {
    updateAddress({ card });
    showCard(card, set).addEventListener("close", () => updateAddress({ card: null }));
  };
  const wanted = params.get("card");
  if (wanted) open(wanted);
  const print = h("a", { class: "button roomy" }, icon("print"), "Print these");
  const search = cardSearch({
    set,
    asked,
    left,
    cell: (card) =>
      h(
        "li",
        {},
        tile(card, set, () => open(card.name)),
      ),
    extra: [
      button("?", explainQueries, { class: "button square", "aria-label": "How to write a search" }),
      print,
    ],
    answered: (q) => (print.href = address("/print", { q })),
    changed({ q, sort, reverse }) {
      updateAddress({ q: q || null, sort: sort === "relevance" ? null : sort, reverse });
      setTitle(q || "Cards");
    },
  });
  return h("div", { class: "page" }, h("h1", { class: "unseen" }, "Cards"), search);
}
