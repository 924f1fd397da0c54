// Making a pack: one file for players, which opens with no server.

import { getFile, latest } from "../api.js";
import { listDecks } from "../decks/library.js";
import { count, fill, h, localTime } from "../dom.js";
import { actionButton } from "../parts/actions.js";
import { field, segments, select } from "../parts/controls.js";
import { download } from "../parts/files.js";
import { icon } from "../parts/icons.js";
import { localPaper, PAPERS } from "../parts/paper.js";

/** @param {About} about @param {AbortSignal} left */
export function sendPanel(about, left) {
  const [holds, changes] = [h("div", { class: "stack" }), h("div")];
  const [errors, status] = [h("div", { role: "alert" }), h("p", { class: "quiet", role: "status" })];
  const title = h("input", { type: "text", placeholder: "Rout cards", maxlength: 100 });
  let [paper, since] = [localPaper(about), ""];

  const refresh = latest(
    async (signal) => {
      const earlier = about.revisions.filter(
        ({ revision }) => !about.set.origin.startsWith(`revision ${revision} `),
      );
      const choices = earlier
        .toReversed()
        .map(({ revision, imported }) => [
          String(revision),
          `Since revision ${revision} (${localTime(imported)})`,
        ]);
      const menu = select([["", "None"], ...choices], since, (value) => (since = value), {
        disabled: !choices.length,
        "data-key": "since",
      });
      fill(changes, field("Changes to show", menu));
      const decks = await listDecks(signal);
      const fits = (/** @type {DeckSummary} */ { set, cover }) =>
        set?.origin === about.set.origin && cover.length > 0;
      const names = (/** @type {DeckSummary[]} */ decks) => decks.map(({ name }) => name).join(", ");
      const [packed, others] = [decks.filter(fits), decks.filter((deck) => !fits(deck) && !deck.built_in)];
      fill(
        holds,
        h(
          "p",
          {},
          `It holds the ${count(about.set.cards, "card")} of ${about.set.origin} to browse and filter, the rules, PDFs to print, and ${packed.length ? `these decks: ${names(packed)}` : "no decks yet"}.`,
        ),
        others.length > 0 &&
          h("p", { class: "quiet" }, `Left out, since they are not of these cards: ${names(others)}.`),
      );
    },
    () => {},
    left,
  );

  async function make() {
    fill(status, "Drawing every card…");
    const params = { title: title.value || null, since: since || null, paper };
    const file = await getFile("pack.html", params, left).finally(() => fill(status));
    download(file.name, file);
    fill(status, `${file.name} is ${(file.size / 1e6).toFixed(1)} MB.`);
  }

  const panel = h(
    "div",
    { class: "stack send" },
    h("h2", {}, "One file for your players"),
    h("p", {}, "A pack opens in any browser, with no server and no network."),
    holds,
    field("Title", title),
    changes,
    segments("Paper", PAPERS, paper, (chosen) => (paper = chosen)),
    errors,
    h(
      "div",
      { class: "row" },
      actionButton([icon("download"), "Download the pack"], errors, make, { class: "button primary large" }),
      status,
    ),
  );
  return { panel, refresh };
}
