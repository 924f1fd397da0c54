// The Print screen. Its address is the job, and the same settings go to the server.

import { address, get, latest } from "./api.js";
import { listDecks } from "./decks/library.js";
import { count, fill, h } from "./dom.js";
import { factionColour } from "./parts/card.js";
import { checkbox, dialog, field, segments, select } from "./parts/controls.js";
import { chosenSetWarnings, findings, foldedFindings } from "./parts/findings.js";
import { icon } from "./parts/icons.js";
import { updateAddress } from "./route.js";

/** The first choice of each is the usual one. @type {[string, string, string[][]][]} */
const SETTINGS = [
  [
    "paper",
    "Paper",
    [
      ["a4", "A4"],
      ["letter", "Letter"],
      ["legal", "Legal"],
      ["a3", "A3"],
    ],
  ],
  [
    "backs",
    "Backs",
    [
      ["none", "None"],
      ["duplex", "Duplex"],
      ["fold", "Fold over"],
    ],
  ],
  [
    "flip",
    "The printer turns the sheet on its",
    [
      ["long", "Long edge"],
      ["short", "Short edge"],
    ],
  ],
  [
    "ink",
    "Ink",
    [
      ["colour", "Colour"],
      ["grey", "Grey"],
      ["low", "Low"],
      ["low-grey", "Low grey"],
    ],
  ],
];

/** The warnings that are shown without being asked for. */
const FIRST_WARNINGS = 3;

/** @param {Params} job @param {PrintSummary} summary */
function sheets(job, { pages, stamp }) {
  const picture = (/** @type {number} */ page, /** @type {number} */ width) =>
    h("img", {
      alt: `Page ${page}`,
      loading: "lazy",
      width: 210,
      height: 297,
      src: address("/api/print.png", { ...job, page, width, stamp }),
    });
  const sheet = (/** @type {number} */ page) => {
    const enlarge = () => dialog(`Page ${page} of ${pages}`, picture(page, 1400), "wide paper");
    return h(
      "li",
      {},
      h("button", { type: "button", onclick: enlarge }, picture(page, 640)),
      h("span", { "aria-hidden": true }, page),
    );
  };
  return h(
    "ol",
    { class: "sheets", "aria-label": "Preview" },
    Array.from({ length: pages }, (_, at) => sheet(at + 1)),
  );
}

/** @param {PrintSummary} summary */
function warnings({ warnings, set }) {
  const rest = warnings.slice(FIRST_WARNINGS);
  return [
    findings(warnings.slice(0, FIRST_WARNINGS)),
    foldedFindings(count(rest.length, "more warning"), rest),
    chosenSetWarnings(set),
  ];
}

/** @type {Page} */
export async function printPage(about, params, left) {
  const decks = await listDecks(left);
  const chosen = new Set(params.getAll("deck"));
  if (!chosen.size && !params.has("q") && decks[0]) chosen.add(decks[0].file);
  /** @type {Record<string, string | null>} */
  const settings = Object.fromEntries(
    ["q", "paper", "backs", "flip", "ink", "art", "aid", "changed_since"].map((key) => [
      key,
      params.get(key),
    ]),
  );
  const [choices, preview] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const total = h("p", { class: "quiet", role: "status" });
  const save = h("a", { class: "button primary large" }, icon("download"), "Download the PDF");

  const show = (/** @type {Child} */ content, words = "") => {
    preview.removeAttribute("aria-busy");
    fill(total, words);
    fill(preview, content);
  };
  const make = latest(
    async (signal) => {
      const job = { deck: [...chosen], ...settings };
      updateAddress(job);
      if (!chosen.size && settings.q === null && !settings.aid)
        return show(h("p", { class: "dropzone" }, "Choose a deck, or some cards."));
      /** @type {PrintSummary} */
      const summary = await get("print", job, signal);
      if (!summary.pages)
        return show(
          h(
            "p",
            { class: "dropzone" },
            `None of these cards has changed since revision ${settings.changed_since}.`,
          ),
        );
      save.href = address("/api/print.pdf", job);
      show(
        [warnings(summary), sheets(job, summary)],
        `${count(summary.cards, "card")} on ${count(summary.pages, "page")}. Print at 100%, not “fit to page”.`,
      );
    },
    (faults) => show(h("div", { role: "alert" }, findings(faults))),
    left,
  );
  const remake = (delay = 0) => {
    save.removeAttribute("href");
    preview.setAttribute("aria-busy", "true");
    make(delay);
  };
  const set = (/** @type {string} */ key, /** @type {string | null} */ value) => {
    settings[key] = value;
    query.hidden = settings.q === null;
    drawChoices();
    remake();
  };

  function drawChoices() {
    const offered = SETTINGS.filter(([key]) => key !== "flip" || settings.backs === "duplex");
    fill(
      choices,
      offered.map(([key, legend, values]) =>
        segments(legend, values, settings[key] ?? values[0][0], (value) =>
          set(key, value === values[0][0] ? null : value),
        ),
      ),
    );
  }

  const query = h("input", {
    type: "text",
    "aria-label": "Search for the cards to print",
    placeholder: "Every card",
    value: settings.q,
    hidden: settings.q === null,
  });
  query.addEventListener("input", () => {
    settings.q = query.value;
    remake(300);
  });
  const deckCheckbox = (/** @type {DeckSummary} */ { file, name, faction, set }) =>
    checkbox(
      [
        h("span", { class: "dot", "--colour": factionColour(faction, set) }),
        h("span", {}, name),
        h("small", {}, file),
      ],
      chosen.has(file),
      (on) => {
        if (on) chosen.add(file);
        else chosen.delete(file);
        remake();
      },
    );
  const revisions = about.revisions
    .toReversed()
    .map(({ revision, imported }) => [
      String(revision),
      `Those changed since revision ${revision} (${imported.slice(0, 10)})`,
    ]);
  const since = select(
    [["", "All of them"], ...revisions],
    settings.changed_since ?? "",
    (value) => set("changed_since", value || null),
    { disabled: !revisions.length },
  );

  drawChoices();
  remake();
  const form = h(
    "section",
    { class: "print-form stack", "aria-label": "Settings" },
    h("h1", {}, "Print"),
    h("fieldset", {}, h("legend", {}, "Decks"), h("div", { class: "deck-ticks" }, decks.map(deckCheckbox))),
    checkbox("One of each card that a search finds", settings.q !== null, (on) =>
      set("q", on ? query.value : null),
    ),
    query,
    choices,
    h(
      "div",
      {},
      checkbox("Pictures", settings.art !== "false", (on) => set("art", on ? null : "false")),
      checkbox("Reference cards", Boolean(settings.aid), (on) => set("aid", on ? "1" : null)),
    ),
    field("Which cards", since),
    !revisions.length &&
      h("p", { class: "quiet" }, "Printing only what has changed needs an imported catalogue."),
  );
  return h(
    "div",
    { class: "page print" },
    form,
    h(
      "section",
      { class: "print-preview stack", "aria-label": "Sheets" },
      h("div", { class: "page-head" }, total, save),
      preview,
    ),
  );
}
