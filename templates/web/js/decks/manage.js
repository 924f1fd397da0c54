// Decks' files: making, renaming, copying and deleting them.

import { address, faultsOf, Refusal, send } from "../api.js";
import { h } from "../dom.js";
import { actionButton, ask } from "../parts/actions.js";
import { button, checkbox, dialog, field, select, toast } from "../parts/controls.js";
import { baseName } from "../parts/files.js";
import { findings } from "../parts/findings.js";
import { go } from "../route.js";
import { load, store } from "../storage.js";
import { DeckRecords } from "./records.js";

/** @import { Draft } from "./draft.js" */
/** @typedef {{ file: string, name: string, text: string }} Deleted */

/** How many deleted decks can be brought back. */
const KEPT_DELETED = 10;

const nameInput = (value = "") =>
  h("input", { type: "text", required: true, maxlength: 100, autocomplete: "off", value });

/** Writes a new deck, and opens it. @param {{ name: string, faction?: string, text?: string, beside?: string }} deck */
export async function createDeck(deck) {
  const { file } = /** @type {TextFile} */ (await send("decks", deck));
  toast(`Saved as ${file}`);
  go(address("/decks", { deck: file }));
}

/** @param {SetInfo} set */
export function askForNewDeck(set) {
  const [name, faction] = [
    nameInput(),
    select(
      set.factions.map(({ name }) => [name, name]),
      "",
    ),
  ];
  const fields = [
    field("Name", name),
    field("Faction", faction),
    h("p", { class: "quiet" }, `It uses ${set.origin}.`),
  ];
  ask("New deck", fields, "Create", () => createDeck({ name: name.value, faction: faction.value }));
}

/** @param {Draft} draft */
async function save(draft) {
  await draft.sync();
  if (draft.isSaved) return;
  const message = "this needs the deck's file, and the deck is not saved yet";
  throw new Refusal(0, { errors: [{ severity: "error", message }, ...draft.faults, ...draft.blocked] });
}

let isActing = false;

/** Does something with the deck's file, once that holds every edit. @param {Draft} draft @param {() => Promise<unknown>} act */
export async function whenSaved(draft, act) {
  if (isActing) return;
  isActing = true;
  await save(draft)
    .then(act)
    .catch((cause) => dialog("That cannot be done now", findings(faultsOf(cause))));
  isActing = false;
}

/** @param {Draft} draft */
export function askToRename(draft) {
  const name = nameInput(draft.study?.name);
  let movesFile = true;
  const move = checkbox(
    "Rename its file too. Logs that name the old file will not find it.",
    movesFile,
    (on) => (movesFile = on),
  );
  ask("Rename this deck", [field("Name", name), move], "Rename", async () => {
    draft.edit({ edit: { edit: "rename", name: name.value } });
    await draft.sync();
    if (draft.refused.length) throw new Refusal(422, { errors: draft.refused });
    if (!movesFile) return;
    await save(draft);
    const { file } = /** @type {TextFile} */ (
      await send("deck/move", { file: draft.file, name: name.value })
    );
    go(address("/decks", { deck: file }), true);
  });
  name.select();
}

/** @param {Draft} draft */
export async function copyDeck({ file, state, study }) {
  const name = `${study?.name ?? baseName(file).replace(/\.deck$/i, "")} copy`;
  const { text } = study
    ? /** @type {Study} */ (await send("deck/edit", { file, text: state.text, edit: "rename", name }))
    : state;
  await createDeck({ name, text, beside: file });
}

/** @param {About} about @returns {Deleted[]} */
const deletedDecks = (about) => load(`deleted:${about.folder}`) ?? [];
/** @param {About} about @param {Deleted[]} decks */
const keepDeleted = (about, decks) => store(`deleted:${about.folder}`, decks.slice(0, KEPT_DELETED));

/** @param {Draft} draft @param {About} about */
export async function deleteDeck({ file, study, state }, about) {
  const [earlier, name] = [deletedDecks(about), study?.name ?? baseName(file)];
  if (!keepDeleted(about, [{ file, name, text: state.text }, ...earlier])) {
    const message = "the browser's storage is full or turned off, so this could not be undone";
    throw new Refusal(0, { errors: [{ severity: "error", message, hints: [`delete ${file} yourself`] }] });
  }
  try {
    const { text } = /** @type {TextFile} */ (await send("deck", {}, { method: "DELETE", params: { file } }));
    keepDeleted(about, [{ file, name, text }, ...earlier]);
  } catch (cause) {
    // Without an answer, the file may be gone all the same.
    if (cause instanceof Refusal && cause.status) keepDeleted(about, earlier);
    throw cause;
  }
  new DeckRecords(about).write(file, null);
  go("/decks", true);
}

/** A notice for each deleted deck, which can bring it back. @param {About} about @param {() => unknown} changed */
export function deletedNotices(about, changed) {
  return deletedDecks(about).map(({ file, name, text }) => {
    const errors = h("div", { role: "alert" });
    const forget = () => {
      keepDeleted(
        about,
        deletedDecks(about).filter((other) => other.file !== file || other.text !== text),
      );
      changed();
    };
    const restore = async () => {
      await send("deck", { base: null, text }, { method: "PUT", params: { file } }).catch((cause) => {
        // Another deck has taken the file's name.
        if (cause instanceof Refusal && cause.status === 409)
          return send("decks", { name, text, beside: file });
        throw cause;
      });
      forget();
    };
    const words = h("p", {}, `${name} (${file}) was deleted.`);
    return h(
      "div",
      { class: "notice row" },
      words,
      actionButton("Undo", errors, restore),
      button("Dismiss", forget),
      errors,
    );
  });
}
