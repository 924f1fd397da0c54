// What bringing a file in would do, with the controls that change how it is read.

import { count, h } from "../dom.js";
import { button, checkbox, segments } from "../parts/controls.js";
import { droppedPath } from "../parts/files.js";
import { findings } from "../parts/findings.js";
import { withoutOptions } from "./fields.js";
import { isAtRow, sheetTable } from "./sheet-table.js";

/** @import { Reading } from "./sheet-table.js" */
/** A file that was dropped, or the name of one in the served folder. @typedef {Reading & { source: File | string, tabs: string[], replace: boolean }} Candidate */

/** The most names that one sentence lists. */
const NAMED = 8;

/** @param {string[]} names */
function listed(names) {
  return names.slice(0, NAMED).join(", ") + (names.length > NAMED ? ` and ${names.length - NAMED} more` : "");
}

/** @param {Diff} diff */
export function diffSummary({ added, changed, retired, keywords, factions }) {
  const cards = Object.entries({ new: added, changed, retired }).map(
    ([what, { length }]) => length && `${length} ${what}`,
  );
  const others = Object.entries({ keyword: keywords, faction: factions }).map(
    ([noun, { length }]) => length && `${count(length, noun)} changed`,
  );
  return [...cards, ...others].filter(Boolean).join(", ") || "nothing changed";
}

/** The given picture that a card file means by a path: the one whose own path ends most like it. @param {string} path @param {File[]} given */
export function pictureFor(path, given) {
  const parts = (/** @type {string} */ path) => path.normalize().toLowerCase().split("/").reverse();
  const likeness = (/** @type {File} */ file) => {
    const own = parts(droppedPath(file));
    return [...parts(path), null].findIndex((part, at) => part !== own[at]);
  };
  return given
    .filter(likeness)
    .toSorted((a, b) => likeness(a) - likeness(b))
    .at(-1);
}

/** @param {BringPreview} preview @param {File[]} given */
export function missingPictures({ pictures }, given) {
  return pictures
    .filter(({ file, is_missing }) => is_missing && !pictureFor(file, given))
    .map(({ file }) => file);
}

/**
 * @param {{ preview: BringPreview, candidate: Candidate, pictures: File[], about: About, changed: () => void,
 *   choosePictures: () => void }} options
 */
export function previewParts({ preview, candidate, pictures, about, changed, choosePictures }) {
  const { tables, changes, file } = preview;
  // The table's own headings say what this note does.
  const all = preview.findings
    .filter(
      ({ severity, message }) => severity !== "note" || !/^(read |this file is read with)/.test(message),
    )
    .map(withoutOptions);
  const elsewhere = all.filter((finding) => !tables.some((table) => isAtRow(finding, table)));

  const missing = missingPictures(preview, pictures);
  const artColumns = tables
    .flatMap(({ columns }) => columns)
    .filter(({ field }) => field === "art" || field === "faction symbol");
  const dropArt = () => {
    artColumns.forEach(({ heading }) => candidate.columns.set(heading, "extra"));
    changed();
  };
  const wanted = h(
    "div",
    { class: "notice stack" },
    h(
      "p",
      {},
      `It names ${count(missing.length, "picture")} that the folder lacks: ${listed(missing)}. Drop them here, or their folder.`,
    ),
    h(
      "div",
      { class: "row" },
      button("Choose pictures", choosePictures),
      artColumns.length > 0 && button("Do without pictures", dropArt),
    ),
  );

  const isRead = (/** @type {string} */ name) =>
    candidate.tabs.length
      ? candidate.tabs.includes(name)
      : tables.some(({ tab, missing }) => tab === name && !missing.length);
  const tabTick = (/** @type {string} */ name) =>
    checkbox(
      name,
      isRead(name),
      (on) => {
        candidate.tabs = preview.tabs.filter((other) => (other === name ? on : isRead(other)));
        changed();
      },
      { "data-key": `tab ${name}` },
    );

  const setReplace = (/** @type {string} */ choice) => {
    candidate.replace = choice === "replace";
    changed();
  };
  const stored = about.revisions.at(-1)?.cards;
  const ways = [
    ["add", "Add to them"],
    ["replace", "Replace them"],
  ];
  const notes = [
    changes?.retired.length
      ? `These are retired, and stay in earlier revisions: ${listed(changes.retired)}.`
      : "",
    preview.replaces_file
      ? `It takes the place of ${file} in the served folder, which is kept as a .bak file.`
      : "",
    typeof candidate.source !== "string" && !preview.replaces_file
      ? `It is kept in the served folder as ${file}, and edits go there.`
      : "",
    about.is_chosen ? `The server then uses the catalogue in place of ${about.set.origin}.` : "",
  ];
  return [
    findings(elsewhere),
    missing.length > 0 && wanted,
    preview.tabs.length > 1 &&
      h("fieldset", { class: "row" }, h("legend", {}, "Tabs to read"), preview.tabs.map(tabTick)),
    tables.map((table) => sheetTable(table, all, candidate, changed)),
    stored
      ? h(
          "div",
          { class: "row" },
          segments(
            `The catalogue has ${count(stored, "card")}`,
            ways,
            candidate.replace ? "replace" : "add",
            setReplace,
          ),
        )
      : null,
    h("p", { class: "quiet" }, notes.filter(Boolean).join(" ")),
  ];
}
