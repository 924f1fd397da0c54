// The settings of a print job.

import { fill, h, localTime } from "../dom.js";
import { factionColour } from "../parts/card.js";
import { checkbox, field, segments, select } from "../parts/controls.js";
import { PAPERS } from "../parts/paper.js";

/** @typedef {{ deck: Set<string>, card: Set<string>, settings: Record<string, string | null> }} Job */

const MARKS = { crop: "Corners", lines: "Lines", none: "None" };

/** The first choice of each is the server's own. @type {[string, string, Record<string, string>][]} */
const CHOICES = [
  ["paper", "Paper", Object.fromEntries(PAPERS)],
  ["marks", "Cut marks", MARKS],
  ["backs", "Backs", { none: "None", duplex: "Duplex", fold: "Fold over" }],
  ["flip", "The printer turns the sheet on its", { long: "Long edge", short: "Short edge" }],
  ["back_marks", "Cut marks on the backs", { none: MARKS.none, crop: MARKS.crop, lines: MARKS.lines }],
  ["ink", "Ink", { colour: "Colour", grey: "Grey", low: "Low", "low-grey": "Low grey" }],
];

export const SETTINGS = ["q", ...CHOICES.map(([key]) => key), "art", "aid", "changed_since"];

/** @param {Job} job @param {About} about @param {(delay?: number) => void} changed */
export function printForm(job, about, changed) {
  const { settings } = job;
  const [ticks, choices, which] = [
    h("div", { class: "deck-ticks" }),
    h("div", { class: "stack" }),
    h("div", { class: "stack" }),
  ];
  /** What the address named stays listed, even if it is missing, so that it can be unticked. */
  const named = { decks: new Set(job.deck), cards: [...job.card] };

  const set = (/** @type {string} */ key, /** @type {string | null} */ value) => {
    settings[key] = value;
    drawChoices();
    changed();
  };
  const query = h("input", {
    type: "text",
    "aria-label": "Search for the cards to print",
    placeholder: "Every card",
    value: settings.q,
  });
  query.addEventListener("input", () => {
    settings.q = query.value;
    changed(300);
  });
  const found = checkbox("One of each card that a search finds", settings.q !== null, (on) =>
    set("q", on ? query.value : null),
  );

  function drawChoices() {
    query.hidden = settings.q === null;
    const applies = { flip: settings.backs === "duplex", back_marks: Boolean(settings.backs) };
    const choice = (/** @type {typeof CHOICES[number]} */ [key, legend, labels]) => {
      const [usual] = Object.keys(labels);
      // The page's usual paper may not be the server's, so it is always named.
      const choose = (/** @type {string} */ value) =>
        set(key, value === usual && key !== "paper" ? null : value);
      return segments(legend, Object.entries(labels), settings[key] ?? usual, choose);
    };
    fill(choices, CHOICES.filter(([key]) => Reflect.get(applies, key) ?? true).map(choice));
  }

  /** @param {Set<string>} chosen @param {string} value @param {Child} label */
  const tick = (chosen, value, label) =>
    checkbox(
      label,
      chosen.has(value),
      (on) => {
        if (on) chosen.add(value);
        else chosen.delete(value);
        changed();
      },
      { "data-key": value },
    );

  /** @param {DeckSummary[]} decks */
  function update(decks) {
    job.deck.forEach((file) => named.decks.add(file));
    const missing = [...named.decks].filter((file) => !decks.some((deck) => deck.file === file));
    const deckTick = (/** @type {DeckSummary} */ { file, name, faction, set }) =>
      tick(job.deck, file, [
        h("span", { class: "dot", "--colour": factionColour(faction, set) }),
        h("span", {}, name),
        h("small", { title: set && `${file} uses ${set.origin}` }, set?.name ? set.origin : file),
      ]);
    fill(
      ticks,
      missing.map((file) => tick(job.deck, file, [h("span", {}, file), h("small", {}, "not in the list")])),
      decks.map(deckTick),
    );
    const revisions = about.revisions
      .toReversed()
      .map(({ revision, imported }) => [
        String(revision),
        `Those changed since revision ${revision} (${localTime(imported)})`,
      ]);
    const since = settings.changed_since ?? "";
    if (since && !revisions.some(([revision]) => revision === since))
      revisions.push([since, `Those changed since revision ${since}`]);
    const more = { disabled: !revisions.length, "data-key": "since" };
    fill(
      which,
      field(
        "Which cards",
        select(
          [["", "All of them"], ...revisions],
          since,
          (value) => set("changed_since", value || null),
          more,
        ),
      ),
      !revisions.length &&
        h(
          "p",
          { class: "quiet" },
          "To print only what has changed, ",
          h("a", { href: "/design" }, "bring your cards in"),
          ".",
        ),
    );
  }

  drawChoices();
  const element = h(
    "section",
    { class: "print-form stack", "aria-label": "Settings" },
    h("h1", {}, "Print"),
    h("fieldset", {}, h("legend", {}, "Decks"), ticks),
    h(
      "div",
      {},
      named.cards.map((name) => tick(job.card, name, `One ${name}`)),
      found,
    ),
    query,
    which,
    choices,
    h(
      "div",
      {},
      checkbox("Pictures", settings.art !== "false", (on) => set("art", on ? null : "false")),
      checkbox("Reference cards", Boolean(settings.aid), (on) => set("aid", on ? "1" : null)),
    ),
  );
  return { element, update };
}
