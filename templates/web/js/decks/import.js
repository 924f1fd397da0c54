// Lists that are pasted, dropped or linked to.

import { faultsOf, upload } from "../api.js";
import { count, h } from "../dom.js";
import { actionButton, ask } from "../parts/actions.js";
import { button, dialog, field } from "../parts/controls.js";
import { chooseFile, pasted } from "../parts/files.js";
import { findings } from "../parts/findings.js";
import { icon } from "../parts/icons.js";
import { createDeck } from "./manage.js";

/** @import { Draft } from "./draft.js" */

/** What was typed in the Import dialog stays until it is imported. */
let typed = "";

/** @param {File} file @param {About} about @param {SetInfo} [set] the cards to read it with @returns {Promise<ImportedDeck>} */
async function readList(file, about, set) {
  const link = file.size < 10_000 && /^\s*https?:\S+\/decks\?code=([^\s&]+)\s*$/.exec(await file.text());
  return upload("deck/import", link ? pasted(decodeURIComponent(link[1])) : file, about, {
    set: set?.name || null,
  });
}

/** @param {unknown} cause */
const refuse = (cause) => dialog("That is not a deck", findings(faultsOf(cause)));

/** @param {ImportedDeck} list */
function summary({ counts }) {
  const lines = counts.map(([name, copies]) => `${copies} ${name}`).join(", ");
  return [
    h(
      "p",
      {},
      `It holds ${count(
        counts.reduce((sum, [, copies]) => sum + copies, 0),
        "card",
      )}:`,
    ),
    h("p", { class: "quiet" }, lines),
  ];
}

/** Makes a new deck of a dropped file or pasted text. @param {About} about */
export function importer(about) {
  return (/** @type {File} */ file) => readList(file, about).then(createDeck).catch(refuse);
}

/** @param {About} about */
export function askForList(about) {
  const text = h(
    "textarea",
    { rows: 10, required: true, spellcheck: "false", placeholder: "3 Foundry Hall\n4 Shift Guard" },
    typed,
  );
  text.addEventListener("input", () => (typed = text.value));
  const importTyped = async () => {
    await createDeck(await readList(pasted(text.value), about));
    typed = "";
  };
  const choose = () => button([icon("upload"), "Choose a file"], () => chooseFile(importer(about)));
  ask("Import a deck", field("A list or a share code", text), "Import", importTyped, choose);
  text.focus();
}

/** Asks whether to keep the deck that a link holds. @param {string} code @param {About} about */
export function offerShared(code, about) {
  const offer = (/** @type {ImportedDeck} */ list) =>
    ask("A shared deck", summary(list), "Add it to this folder", () => createDeck(list));
  return readList(pasted(code), about).then(offer, refuse);
}

/** Asks what to do with a list that lands on an open deck. @param {File} file @param {Draft} draft @param {About} about */
export function offerToMerge(file, draft, about) {
  const offer = (/** @type {ImportedDeck} */ list) => {
    const known = list.counts.filter(([, , kind]) => kind);
    /** @param {"add" | "set"} edit */
    const edits = (edit) => known.map(([name, count, kind]) => ({ edit: { edit, name, count }, kind }));
    const replace = () => {
      const gone = draft.counts.filter(([name]) => !known.some(([own]) => own === name));
      draft.edit(
        ...gone.map(([name]) => ({ edit: /** @type {Edit} */ ({ edit: "set", name, count: 0 }) })),
        ...edits("set"),
      );
      element.close();
    };
    const unknown = list.counts.filter(([, , kind]) => !kind).map(([name]) => name);
    const warning =
      unknown.length > 0 &&
      h(
        "p",
        { class: "notice" },
        `Only a new deck keeps the names that are no card's: ${unknown.join(", ")}.`,
      );
    const element = ask(
      "What is this list for?",
      [summary(list), warning],
      "Add to this deck",
      async () => draft.edit(...edits("add")),
      (errors) => [
        button("Replace its cards", replace),
        actionButton("Make a new deck", errors, () => createDeck(list)),
      ],
    );
  };
  return readList(file, about, draft.study?.set).then(offer, refuse);
}
