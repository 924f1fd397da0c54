// The Cards screen.

import { address } from "./api.js";
import { handOver } from "./design/handover.js";
import { h } from "./dom.js";
import { onChange } from "./live.js";
import { refreshOpenCard, showCard } from "./parts/card.js";
import { button, dialog } from "./parts/controls.js";
import { acceptDroppedFiles, isPicture } from "./parts/files.js";
import { icon } from "./parts/icons.js";
import { cardSearch, tile } from "./parts/search.js";
import { setTitle, updateAddress } from "./route.js";
import { load, store } from "./storage.js";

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

/** The address of this tab's last search, to come back to. */
export function lastSearch() {
  return address("/cards", load("search", "sessionStorage") ?? {});
}

/** A picture that lands on a card is its art. Anything else is brought in. @param {File[]} files @param {EventTarget | null} target */
function takeDrop(files, target) {
  const card = target instanceof Element ? target.closest("[data-name]")?.getAttribute("data-name") : null;
  handOver(files, address("/design", card && files.every(isPicture) ? { card } : {}));
}

/** @type {Page} */
export async function cardsPage(about, params, left) {
  const asked = {
    q: params.get("q") ?? "",
    sort: params.get("sort") ?? "relevance",
    reverse: params.has("reverse"),
  };
  const open = (/** @type {string} */ card) => showCard(card, about.set, { card });
  const wanted = params.get("card");
  if (wanted) open(wanted);
  const print = h("a", { class: "button roomy" }, icon("print"), "Print these");
  const search = cardSearch({
    set: about.set,
    asked,
    left,
    cell: (card) =>
      h(
        "li",
        { "data-name": card.name },
        tile(card, about.set, () => open(card.name)),
      ),
    extra: [
      button("?", explainQueries, { class: "button square", "aria-label": "How to write a search" }),
      h("a", { class: "button roomy", href: "/design?new" }, icon("plus"), "New card"),
      print,
    ],
    answered: (q) => (q === null ? print.removeAttribute("href") : (print.href = address("/print", { q }))),
    changed({ q, sort, reverse }) {
      const search = { q: q || null, sort: sort === "relevance" ? null : sort, reverse };
      updateAddress(search);
      store("search", search, "sessionStorage");
      setTitle(q || "Cards");
    },
  });
  const isOwn = () => about.is_chosen || about.revisions.length > 0;
  const welcome = h(
    "p",
    { class: "welcome", hidden: isOwn() },
    "These are the starter cards. Drop a spreadsheet of your own here, or ",
    h("a", { href: "/design" }, "choose one"),
    ".",
  );
  acceptDroppedFiles(takeDrop, left);
  onChange((hasNewCards) => {
    if (!hasNewCards) return;
    welcome.hidden = isOwn();
    search.useSet(about.set);
    refreshOpenCard(about.set);
  }, left);
  return h("div", { class: "page" }, h("h1", { class: "unseen" }, "Cards"), welcome, search);
}
