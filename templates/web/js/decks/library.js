// The Decks screen before a deck is chosen.

import { address, get } from "../api.js";
import { h } from "../dom.js";
import { face, factionColour } from "../parts/card.js";
import { button, verdictBadge } from "../parts/controls.js";
import { acceptDrops, acceptPastes } from "../parts/files.js";
import { icon } from "../parts/icons.js";
import { unsavedFiles } from "./draft.js";
import { askForList, askForNewDeck, importer } from "./import-export.js";

/** @param {AbortSignal} signal */
export async function listDecks(signal) {
  return /** @type {DeckIndex} */ (await get("decks", {}, signal)).decks;
}

/** @param {DeckSummary} deck */
function box({ file, name, verdict, faction, sizes, cover, set }) {
  const fan = h("div", { class: "fan" }, set && cover.map((card) => face(card, set)));
  const counts = [faction, sizes.map(({ found }) => found).join(" / ")].filter(Boolean).join(" · ");
  const words = h(
    "div",
    { class: "box-words" },
    h("h3", {}, name),
    verdictBadge(verdict),
    h("p", {}, counts),
    h("p", {}, file),
  );
  return h(
    "li",
    {},
    h(
      "a",
      { class: "box", href: address("/decks", { deck: file }), "--colour": factionColour(faction, set) },
      fan,
      words,
    ),
  );
}

/** @type {Page} */
export async function libraryPage(about, _address, left) {
  const decks = await listDecks(left);
  acceptDrops(importer(about), left);
  acceptPastes(importer(about), left);
  const own = decks.filter((deck) => !deck.built_in);
  const unsaved = unsavedFiles(about).map((file) =>
    h(
      "p",
      { class: "notice" },
      h("a", { href: address("/decks", { deck: file }) }, file),
      " has edits that are not saved yet. Open it to save them.",
    ),
  );
  const actions = [
    button([icon("upload"), "Import"], () => askForList(about)),
    button([icon("plus"), "New deck"], () => askForNewDeck(about.set), { class: "button primary" }),
  ];
  const none = h(
    "p",
    { class: "dropzone" },
    "No decks here yet. Start a new one, copy a starter deck, or paste or drop a list or share code on this page.",
  );
  return h(
    "div",
    { class: "page stack" },
    h(
      "div",
      { class: "page-head" },
      h("div", {}, h("h1", {}, "Decks"), h("p", { class: "quiet" }, about.folder)),
      h("div", { class: "row" }, actions),
    ),
    unsaved,
    h("h2", { class: "ruled" }, "In this folder"),
    own.length ? h("ul", { class: "boxes" }, own.map(box)) : none,
    h("h2", { class: "ruled" }, "Starter decks"),
    h("ul", { class: "boxes" }, decks.filter((deck) => deck.built_in).map(box)),
  );
}
