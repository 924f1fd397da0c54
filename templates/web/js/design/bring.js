// Bringing cards in: choosing a file, checking how it is read, and making a revision of it.

import { get, latest, send, uploadLarge } from "../api.js";
import { count, fill, h } from "../dom.js";
import { changeCards } from "../live.js";
import { actionButton } from "../parts/actions.js";
import { button, toast } from "../parts/controls.js";
import { chooseFiles, isPicture } from "../parts/files.js";
import { findings } from "../parts/findings.js";
import { icon } from "../parts/icons.js";
import { diffSummary, missingPictures, pictureFor, previewParts } from "./bring-preview.js";

/** @import { Candidate } from "./bring-preview.js" */

const CARD_FILE = /^[^~].*\.(toml|json|csv|tsv|tab|xlsx|xlsm|ods)$/i;

/** @template T @param {string} route @param {Candidate} candidate @param {About} about @param {Params} more @param {AbortSignal} [signal] @returns {Promise<T>} */
function request(route, { source, columns, values, tabs, replace }, about, more, signal) {
  const pairs = (/** @type {Map<string, string>} */ map) => [...map].map((pair) => pair.join("="));
  const params = { column: pairs(columns), set: pairs(values), tab: tabs, replace, ...more };
  if (typeof source === "string")
    return send(route, new Blob(), { params: { ...params, file: source }, signal });
  return uploadLarge(route, source, about, { params: { ...params, name: source.name }, signal });
}

/** @param {Stored} stored @param {About} about */
function outcome(stored, about) {
  const link = (/** @type {string} */ href, /** @type {string} */ words, kind = "") =>
    h("a", { class: `button ${kind}`, href }, words);
  return h(
    "div",
    { class: "notice legal stack", role: "status" },
    h("h2", {}, `Revision ${stored.revision} is in use`),
    h(
      "p",
      {},
      `It has ${count(about.set.cards, "card")}. From ${stored.files.join(", ")}: ${diffSummary(stored)}.`,
    ),
    findings(stored.warnings.filter(({ message }) => message.startsWith("the earlier "))),
    h(
      "div",
      { class: "row" },
      link("/cards", "See the cards", "primary"),
      link("/design?view=check", "Check the design"),
      link("/decks", "Build a deck"),
      link("/print?q=", "Print them all"),
    ),
  );
}

/** @param {About} about @param {AbortSignal} left */
export function bringPanel(about, left) {
  const [done, inFolder, errors] = [h("div"), h("div", { class: "stack" }), h("div", { role: "alert" })];
  const [title, status, details] = [h("h2"), h("p", { role: "status" }), h("div", { class: "stack" })];
  const note = h("input", {
    type: "text",
    "aria-label": "A note on this revision",
    placeholder: "A note on this revision",
  });
  /** The files that wait their turn, the one on screen first. @type {Candidate[]} */
  let candidates = [];
  /** @type {File[]} */
  let pictures = [];
  /** @type {BringPreview | null} */
  let preview = null;

  const read = latest(
    async (signal) => {
      const [candidate] = candidates;
      if (!candidate) return;
      /** @type {BringPreview} */
      const now = await request("cards/preview", candidate, about, {}, signal);
      preview = now;
      const [faults, missing] = [
        now.findings.filter(({ severity }) => severity === "error"),
        missingPictures(now, pictures),
      ];
      const ready = `${count(now.cards ?? 0, "card")}: ${now.changes && diffSummary(now.changes)}.`;
      const obstacle = faults.length
        ? `${count(faults.length, "fault")} to mend first.`
        : `${ready} Pictures are missing.`;
      fill(status, faults.length || missing.length ? obstacle : ready);
      fill(
        details,
        previewParts({
          preview: now,
          candidate,
          pictures,
          about,
          changed: show,
          choosePictures: () => chooseFiles(take),
        }),
      );
      confirm.disabled = faults.length > 0 || missing.length > 0;
    },
    (faults) => {
      fill(status, "This cannot be read.");
      fill(errors, findings(faults));
    },
    left,
  );

  function show() {
    const [candidate] = candidates;
    [start.hidden, work.hidden, confirm.disabled] = [Boolean(candidate), !candidate, true];
    fill(errors);
    if (!candidate) return;
    const more = candidates.length > 1 ? `, and then ${count(candidates.length - 1, "more file")}` : "";
    fill(title, typeof candidate.source === "string" ? candidate.source : candidate.source.name, more);
    fill(status, "Reading…");
    read();
  }

  /** @param {(File | string)[]} sources */
  function begin(sources) {
    candidates = sources.map((source) => ({
      source,
      columns: new Map(),
      values: new Map(),
      tabs: [],
      replace: false,
      showsAll: false,
    }));
    fill(details);
    fill(done);
    show();
  }

  function next() {
    candidates.shift();
    if (!candidates.length) pictures = [];
    note.value = "";
    fill(details);
    show();
  }

  /** @param {File[]} files */
  function take(files) {
    const others = files.filter((file) => !isPicture(file));
    pictures.push(...files.filter(isPicture));
    // One file of another kind is sent all the same, for the server to say what is wrong with it.
    const sources =
      others.length > 1 || pictures.length ? others.filter(({ name }) => CARD_FILE.test(name)) : others;
    if (sources.length) begin(sources);
    else if (candidates.length) show();
    else if (files.length)
      toast(
        pictures.length
          ? "Now drop or choose the card file that names these pictures."
          : "None of these is a card file.",
      );
  }

  async function bring() {
    const [[candidate], named] = [candidates, preview?.pictures ?? []];
    /** @type {Stored} */
    const stored = await changeCards(async () => {
      for (const { file } of named) {
        const picture = pictureFor(file, pictures);
        if (picture) await uploadLarge("picture", picture, about, { method: "PUT", params: { file } });
      }
      return request("cards/import", candidate, about, { note: note.value || null });
    });
    fill(done, outcome(stored, about));
    next();
  }

  const listFiles = latest(
    async (signal) => {
      const { files } = /** @type {CardFileIndex} */ (await get("cards/files", {}, signal));
      const item = (/** @type {CardFileSummary} */ { file, is_folder, is_source }) =>
        h(
          "li",
          {},
          button(
            [file, is_folder && "/", is_source && h("span", { class: "tag" }, "in use")],
            () => begin([file]),
            { "data-key": file },
          ),
        );
      const followed =
        files.some(({ is_source }) => is_source) &&
        h(
          "p",
          { class: "quiet" },
          "The page follows the files that are in use: save one in any program, and the cards change here.",
        );
      fill(
        inFolder,
        files.length > 0 && [
          h("h2", { class: "ruled" }, "In the served folder"),
          h("ul", { class: "row card-files" }, files.map(item)),
          followed,
        ],
      );
    },
    () => {},
    left,
  );

  const confirm = actionButton("Use these cards", errors, bring, { class: "button primary" });
  const dropzone = h(
    "div",
    { class: "dropzone stack" },
    h("h2", {}, "Drop a spreadsheet of cards here"),
    h(
      "p",
      {},
      `XLSX, ODS, CSV, TSV, TOML or JSON, with any pictures that it names. Each file may be up to ${about.limits.upload / 1e6} MB.`,
    ),
    h(
      "p",
      {},
      button([icon("upload"), "Choose files"], () => chooseFiles(take), { class: "button primary large" }),
    ),
  );
  const start = h("div", { class: "stack" }, dropzone, inFolder);
  const bar = h(
    "div",
    { class: "action-bar" },
    errors,
    h("div", { class: "row" }, status, note, button("Cancel", next), confirm),
  );
  const work = h("div", { class: "stack bring", hidden: true }, title, details, bar);
  const refresh = () => {
    listFiles();
    // A file of the served folder may have been mended meanwhile.
    if (typeof candidates[0]?.source === "string" && !confirm.hasAttribute("aria-busy")) show();
  };
  return { panel: h("div", { class: "stack" }, done, start, work), refresh, take };
}
