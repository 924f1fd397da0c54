// The fields of the card editor.

import { capital, fill, h } from "../dom.js";
import { NUMBERS } from "../parts/card.js";
import { button, select } from "../parts/controls.js";
import { findings } from "../parts/findings.js";
import { FIELDS, KINDS } from "./fields.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const TIERS = [
  "0",
  ...["green", "cyan", "yellow", "magenta"].flatMap((colour) =>
    [1, 2, 3].map((number) => `${colour} ${number}`),
  ),
];
const HINTS = {
  grants: "green 2, cyan 1",
  traits: "Hound, Beast",
  plays_as: "Wording that the judge runs in place of the text. It is not printed.",
  rulings: "One a line",
  formerly: "One a line",
};
const EXTRA = "extra.";

/**
 * @param {{ changed: (field: string, value: string) => void, factions: string[], sentences: Element, art: Child }} options
 *   `sentences` goes under the text, and `art` beside the picture's path
 */
export function cardForm({ changed, factions, sentences, art }) {
  /** @type {Map<string, { control: Control, errors: Element, element: HTMLElement }>} */
  const rows = new Map();

  /** @param {string} name @param {Control} control @param {Child} label */
  function row(name, control, label = Reflect.get(FIELDS, name) ?? capital(name.slice(EXTRA.length))) {
    const errors = h("div", { id: `faults-${rows.size}` });
    control.setAttribute("aria-describedby", errors.id);
    control.setAttribute("placeholder", Reflect.get(HINTS, name) ?? "");
    control.addEventListener("input", () => changed(name, control.value));
    const element = h(
      "div",
      { class: "card-field" },
      h("label", { class: "field" }, h("span", {}, label), control),
      errors,
    );
    rows.set(name, { control, errors, element });
    return element;
  }
  const line = (/** @type {string} */ name, /** @type {Attributes} */ more = {}) =>
    row(name, h("input", { type: "text", autocomplete: "off", ...more }));
  const lines = (/** @type {string} */ name, rows = 2) => row(name, h("textarea", { rows, class: "prose" }));
  const number = (/** @type {typeof NUMBERS[number]} */ name) =>
    row(name, h("input", { type: "text", inputmode: "numeric", autocomplete: "off" }), [
      h("span", { class: `pip ${name}` }),
      ` ${FIELDS[name]}`,
    ]);
  const choices = (/** @type {string} */ id, /** @type {string[]} */ values) =>
    h(
      "datalist",
      { id },
      values.map((value) => h("option", { value })),
    );

  const figures = h(
    "div",
    { class: "card-fields figures-row" },
    NUMBERS.map(number),
    line("tier", { list: "tiers" }),
    line("grants"),
  );
  const [emblem, extras] = [line("emblem"), h("div", { class: "card-fields" })];
  const extraName = h("input", {
    type: "text",
    "aria-label": "The name of a new field",
    placeholder: "A field of your own",
  });
  const addExtra = () => {
    const name = EXTRA + extraName.value.trim().toLowerCase();
    if (name !== EXTRA && !rows.has(name)) extras.append(line(name));
    extraName.value = "";
    rows.get(name)?.control.focus();
  };
  extraName.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    addExtra();
  });
  const element = h(
    "fieldset",
    { class: "stack card-form", "aria-label": "The card" },
    h(
      "div",
      { class: "card-fields" },
      line("name"),
      row("kind", select(KINDS, "unit")),
      line("faction", { list: "factions" }),
    ),
    figures,
    emblem,
    lines("text", 3),
    sentences,
    lines("plays_as"),
    lines("flavor"),
    h("div", { class: "row art-row" }, line("art"), art),
    h("div", { class: "card-fields" }, line("traits"), lines("rulings"), lines("formerly")),
    extras,
    h("div", { class: "row" }, extraName, button("Add the field", addExtra)),
    choices("factions", factions),
    choices("tiers", TIERS),
  );

  return {
    element,
    /** @param {CardValues} values */
    write(values) {
      for (const name of Object.keys(values)) if (!rows.has(name)) extras.append(line(name));
      for (const [name, { control }] of rows)
        if (control.value !== (values[name] ?? "")) control.value = values[name] ?? "";
      [figures.hidden, emblem.hidden] = [values.kind === "faction", values.kind !== "faction"];
    },
    /** Shows findings at their fields, and returns the others. @param {Finding[]} all */
    annotate(all) {
      const isAt = (/** @type {Finding} */ { column, file }, /** @type {string} */ name) =>
        column === name && !file;
      for (const [name, { control, errors }] of rows) {
        const own = all.filter((finding) => isAt(finding, name));
        control.setAttribute("aria-invalid", String(own.length > 0));
        fill(errors, own.length > 0 && findings(own));
      }
      return all.filter((finding) => ![...rows.keys()].some((name) => isAt(finding, name)));
    },
  };
}
