// Decks in and out: new ones, pasted and dropped lists, and share codes.

import { address, faultsOf, latest, send, upload } from "../api.js";
import { fill, h } from "../dom.js";
import { button, dialog, field, segments, select, toast } from "../parts/controls.js";
import { baseName, chooseFile, download, pasted } from "../parts/files.js";
import { findings } from "../parts/findings.js";
import { icon } from "../parts/icons.js";
import { go } from "../route.js";

/** @param {{ name: string, faction?: string, text?: string, beside?: string }} deck */
export async function createDeck(deck) {
  const { file } = /** @type {TextFile} */ (await send("decks", deck));
  toast(`Saved as ${file}`);
  return address("/decks", { deck: file });
}

/** A dialog with one action, whose errors show inside it. @param {string} title @param {Child} fields @param {string} action @param {() => Promise<unknown>} act */
function ask(title, fields, action, act, more = /** @type {Child} */ (null)) {
  const errors = h("div", { role: "alert" });
  const submit = h("button", { class: "button primary" }, action);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    submit.disabled = true;
    await act().catch((cause) => fill(errors, findings(faultsOf(cause))));
    submit.disabled = false;
  };
  return dialog(
    title,
    h("form", { class: "stack", onsubmit }, fields, errors, h("div", { class: "row" }, submit, more)),
  );
}

/** @param {SetInfo} set */
export function askForNewDeck(set) {
  const name = h("input", { type: "text", required: true, maxlength: 100, autocomplete: "off" });
  const faction = select(
    set.factions.map(({ name }) => [name, name]),
    "",
  );
  ask("New deck", [field("Name", name), field("Faction", faction)], "Create", async () =>
    go(await createDeck({ name: name.value, faction: faction.value })),
  );
}

/** @param {File} file @param {About} about */
async function importDeck(file, about) {
  go(await createDeck(await upload("deck/import", file, about)));
}

/** Makes a new deck of a dropped file or pasted text. @param {About} about */
export function importer(about) {
  return (/** @type {File} */ file) =>
    importDeck(file, about).catch((cause) => dialog("That is not a deck", findings(faultsOf(cause))));
}

/** @param {About} about */
export function askForList(about) {
  const text = h("textarea", {
    rows: 10,
    required: true,
    spellcheck: "false",
    placeholder: "3 Foundry Hall\n4 Shift Guard",
  });
  const choose = button([icon("upload"), "Choose a file"], () => chooseFile(importer(about)));
  ask(
    "Import a deck",
    field("A list or a share code", text),
    "Import",
    () => importDeck(pasted(text.value), about),
    choose,
  );
  text.focus();
}

const FORMATS = [
  ["code", "Share code"],
  ["deck", "Text"],
  ["md", "Markdown"],
  ["csv", "CSV"],
  ["json", "JSON"],
];

/** @param {{ file: string, text: string }} deck */
export function share(deck) {
  let format = "code";
  const [text, errors] = [
    h("textarea", { rows: 8, readonly: true, "aria-label": "The deck" }),
    h("div", { role: "alert" }),
  ];
  const write = latest(
    async (signal) => {
      text.value = /** @type {PlainText} */ (await send("deck/export", { ...deck, format }, { signal })).text;
      fill(errors);
    },
    (faults) => {
      text.value = "";
      fill(errors, findings(faults));
    },
  );
  const copy = button(
    "Copy",
    () => {
      // Unlike the clipboard's own interface, this also works on a phone that came in by plain HTTP.
      text.select();
      fill(copy, document.execCommand("copy") ? "Copied" : "Selected");
    },
    { class: "button primary" },
  );
  const choose = (/** @type {string} */ chosen) => {
    format = chosen;
    fill(copy, "Copy");
    write();
  };
  const name = () => `${baseName(deck.file).replace(/\.deck$/i, "")}.${format === "code" ? "txt" : format}`;
  const save = button([icon("download"), "Download"], () => download(name(), text.value));
  dialog(
    "Share this deck",
    h(
      "div",
      { class: "stack" },
      segments("Form", FORMATS, format, choose),
      text,
      errors,
      h("div", { class: "row" }, copy, save),
    ),
  );
  write();
}
