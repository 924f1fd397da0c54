// The Decks screen before a deck is chosen.

import { address, get, latest } from "../api.js";
import { fill, h } from "../dom.js";
import { onChange } from "../live.js";
import { face, factionColour } from "../parts/card.js";
import { button, verdictBadge } from "../parts/controls.js";
import { acceptDrops, acceptPastes } from "../parts/files.js";
import { icon } from "../parts/icons.js";
import { updateAddress } from "../route.js";
import { askForList, importer, offerShared } from "./import.js";
import { askForNewDeck, deletedNotices } from "./manage.js";
import { DeckRecords } from "./records.js";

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
    set && h("p", { class: "uses" }, `Uses ${set.origin}`),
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

/** @param {DeckSummary[]} decks @param {About} about @param {() => unknown} changed */
function deckBoxes(decks, about, changed) {
  const own = decks.filter((deck) => !deck.built_in);
  const unsaved = new DeckRecords(about)
    .unsavedFiles()
    .map((file) =>
      h(
        "p",
        { class: "notice" },
        h("a", { href: address("/decks", { deck: file }) }, file),
        " has edits that are not saved yet. Open it to save them.",
      ),
    );
  const none = h(
    "p",
    { class: "dropzone" },
    "No decks here yet. Start a new one, copy a starter deck, or paste or drop a list or share code on this page.",
  );
  return [
    unsaved,
    deletedNotices(about, changed),
    h("h2", { class: "ruled" }, "In this folder"),
    own.length ? h("ul", { class: "boxes" }, own.map(box)) : none,
    h("h2", { class: "ruled" }, "Starter decks"),
    h("ul", { class: "boxes" }, decks.filter((deck) => deck.built_in).map(box)),
  ];
}

/** @type {Page} */
export async function libraryPage(about, params, left) {
  const content = h("div", { class: "stack" });
  const draw = async (/** @type {AbortSignal} */ signal) =>
    fill(content, deckBoxes(await listDecks(signal), about, redraw));
  /** @type {() => Promise<void>} */
  const redraw = latest(draw, () => {}, left);
  await draw(left);
  onChange(() => redraw(), left);
  acceptDrops(importer(about), left);
  acceptPastes(importer(about), left);
  const code = params.get("code");
  if (code) {
    updateAddress({ code: null });
    offerShared(code, about);
  }
  const actions = [
    button([icon("upload"), "Import"], () => askForList(about)),
    button([icon("plus"), "New deck"], () => askForNewDeck(about.set), { class: "button primary" }),
  ];
  const title = h("div", {}, h("h1", {}, "Decks"), h("p", { class: "quiet" }, about.folder));
  return h(
    "div",
    { class: "page stack" },
    h("div", { class: "page-head" }, title, h("div", { class: "row" }, actions)),
    content,
  );
}
