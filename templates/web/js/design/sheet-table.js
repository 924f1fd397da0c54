// A spreadsheet as it was read: which field each column became, and each finding at its row.

import { count, h } from "../dom.js";
import { button, field, select } from "../parts/controls.js";
import { findings } from "../parts/findings.js";
import { FIELDS, KINDS } from "./fields.js";

/** The rows that are shown without being asked for, beside those with findings. */
const FIRST_ROWS = 6;
/** The fields that several columns may fill, a line each. */
const HAS_LINES = ["text", "plays_as", "flavor", "grants", "traits", "formerly", "rulings"];

const TARGETS = [
  ...Object.entries(FIELDS),
  ["faction color", "Faction's colour"],
  ["faction symbol", "Faction's symbol"],
  ["extra", "Extra field"],
  ["ignore", "Leave out"],
];

/** What the user has said about reading a file. @typedef {{ columns: Map<string, string>, values: Map<string, string>, showsAll: boolean }} Reading */

/** Whether a finding is shown in this table. @param {Finding} finding @param {SheetTable} table */
export function isAtRow({ file, line }, table) {
  return file === table.name && table.rows.some(({ number }) => number === line);
}

/** Asks for a kind or a faction that the sheet does not give. @param {SheetTable} table @param {Reading} reading @param {() => void} changed */
function suppliedFields({ missing, supplied }, reading, changed) {
  const control = (/** @type {"kind" | "faction"} */ name) => {
    const value = reading.values.get(name) ?? supplied.find(([own]) => own === name)?.[1];
    if (value === undefined && !missing.includes(name)) return null;
    const give = (/** @type {string} */ text) => {
      if (text.trim()) reading.values.set(name, text);
      else reading.values.delete(name);
      changed();
    };
    const kind = value === "banner" ? "faction" : (value ?? "");
    if (name === "kind")
      return field(
        "Kind, where a row gives none",
        select([["", "Choose…"], ...KINDS], kind, give, { "data-key": name }),
      );
    const input = h("input", { type: "text", value, "data-key": name, autocomplete: "off" });
    input.addEventListener("change", () => give(input.value));
    return field("Faction, where a row gives none", input);
  };
  return h("div", { class: "row" }, [control("kind"), control("faction")]);
}

/** @param {SheetTable} table @param {Finding[]} all @param {Reading} reading @param {() => void} changed */
export function sheetTable(table, all, reading, changed) {
  const { columns, rows, total } = table;
  const heading = (
    /** @type {SheetColumn} */ { heading, field, extra, is_guess },
    /** @type {number} */ at,
  ) => {
    const choose = (/** @type {string} */ target) => {
      for (const other of columns.filter((other) => other.field === target && !HAS_LINES.includes(target)))
        reading.columns.set(other.heading, "extra");
      reading.columns.set(heading, target);
      changed();
    };
    const named = {
      "aria-label": `Read ${heading} as`,
      "data-key": `${table.name} ${at}`,
      class: field ? "is-field" : null,
    };
    const menu = select(TARGETS, field ?? (extra === null ? "ignore" : "extra"), choose, named);
    return h(
      "th",
      { scope: "col" },
      h("p", {}, heading, is_guess && h("span", { class: "tag" }, "a guess")),
      menu,
    );
  };
  const own = all.filter((finding) => isAtRow(finding, table));
  const row = (/** @type {SheetRow} */ { number, cells }) => {
    const found = own.filter(({ line }) => line === number);
    const cell = (/** @type {SheetColumn} */ column, /** @type {number} */ at) =>
      h("td", { class: found.find((finding) => finding.column === column.heading)?.severity }, cells[at]);
    const said = findings(found.map((finding) => ({ ...finding, line: null })));
    return [
      h("tr", {}, h("th", { scope: "row" }, number), columns.map(cell)),
      found.length > 0 && h("tr", { class: "row-findings" }, h("td", { colspan: columns.length + 1 }, said)),
    ];
  };
  const shown = rows.filter(
    ({ number }, at) => reading.showsAll || at < FIRST_ROWS || own.some(({ line }) => line === number),
  );
  const showAll = () => {
    reading.showsAll = true;
    changed();
  };
  return h(
    "div",
    { class: "stack" },
    table.tab && h("h3", {}, `Tab “${table.tab}”`),
    suppliedFields(table, reading, changed),
    h(
      "div",
      { class: "sheet-frame", "data-scrolls": true },
      h(
        "table",
        { class: "sheet" },
        h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Row"), columns.map(heading))),
        h("tbody", {}, shown.map(row)),
      ),
    ),
    h(
      "p",
      { class: "row quiet" },
      `${shown.length} of ${count(total, "row")}`,
      shown.length < rows.length && button("Show more", showAll, { class: "chip" }),
    ),
  );
}
