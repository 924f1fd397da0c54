// What the browser keeps of each deck: one record, which all its tabs share.

import { keysFrom, load, store } from "../storage.js";

/** How long the record of a saved deck is kept. */
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** A name in a list, its count, and its kind if it is a card's. @typedef {[string, number, Kind | null]} Count */
/** An edit that the server has yet to write into the text. @typedef {{ id: string, edit: Edit, kind: Kind | null }} Queued */
/** The deck as the user sees it. `counts` are those of the text when it was last read. @typedef {{ text: string, counts: Count[], queue: Queued[] }} Content */
/**
 * @typedef {object} Saving
 * @property {string | null} base the file's text that the edits were made to, or null to write the file anew
 * @property {string[]} sent texts whose saves got no answer, and so may be in the file
 * @property {{ text: string | null } | null} conflict what the file holds instead, if it was changed elsewhere
 * @property {boolean} wantsCopy whether the edits are to go to a new file
 * @property {string | null} movedTo the new file that they went to
 * @property {string} step new with each edit, wherever it was made
 * @property {string} writer the tab that last changed the record
 * @property {number} at when it did
 */
/** @typedef {Content & Saving} DeckRecord */

/** The record of a file that holds `text`. @param {string} text @param {string} step @returns {DeckRecord} */
export function savedRecord(text, step) {
  const settled = { sent: [], conflict: null, wantsCopy: false, movedTo: null };
  return { text, counts: [], queue: [], base: text, ...settled, step, writer: "", at: 0 };
}

/** @param {DeckRecord} record */
export function isSaved({ text, base, queue, sent, wantsCopy }) {
  return text === base && !queue.length && !sent.length && !wantsCopy;
}

/** Each name's count once the waiting edits are made. @param {Count[]} counts @param {Queued[]} queue @returns {Count[]} */
export function countsAfter(counts, queue) {
  const byName = new Map(counts.map((count) => [count[0], count]));
  for (const { edit, kind } of queue) {
    if (!("count" in edit)) continue;
    const [, held = 0, known = kind] = byName.get(edit.name) ?? [];
    const count = { add: held + edit.count, remove: held - edit.count, set: edit.count }[edit.edit];
    byName.set(edit.name, [edit.name, Math.max(0, count), known]);
  }
  return [...byName.values()].filter(([, count]) => count > 0);
}

/** The records of one served folder's decks. */
export class DeckRecords {
  /** @param {About} about */
  constructor({ folder }) {
    this.prefix = `draft:${folder}\n`;
    // The first release kept each tab's unsaved edits apart.
    this.oldPrefix = `deck:${folder}\n`;
  }

  /** @param {string} file @returns {DeckRecord | null} */
  read(file) {
    return load(this.prefix + file);
  }

  /** Returns whether it was stored. @param {string} file @param {DeckRecord | null} record */
  write(file, record) {
    return store(this.prefix + file, record);
  }

  /** This tab's undo and redo steps. @param {string} file @returns {unknown} */
  readHistory(file) {
    return load(this.prefix + file, "sessionStorage");
  }

  /** @param {string} file @param {unknown} history */
  writeHistory(file, history) {
    store(this.prefix + file, history, "sessionStorage");
  }

  /** Takes up edits that the first release left, unless others are waiting. @param {string} file */
  upgrade(file) {
    const [[key], own] = [keysFrom(`${this.oldPrefix}${file}\n`), this.read(file)];
    /** @type {{ base: string | null, text: string, queue: Edit[], sent?: string[] } | null} */
    const old = key && (!own || isSaved(own)) ? load(key) : null;
    if (!old) return;
    const queue = old.queue.map((edit, at) => ({ id: `${key} ${at}`, edit, kind: null }));
    if (this.write(file, { ...savedRecord(old.text, key), base: old.base, sent: old.sent ?? [], queue }))
      store(key, null);
  }

  /** The files that have edits waiting. It also clears out old records that have none. */
  unsavedFiles() {
    const files = keysFrom(this.oldPrefix).map((key) => key.split("\n")[1]);
    for (const file of keysFrom(this.prefix).map((key) => key.slice(this.prefix.length))) {
      const record = this.read(file);
      if (record && !isSaved(record)) files.push(file);
      else if (!record || Date.now() - record.at > KEPT_MS) this.write(file, null);
    }
    return [...new Set(files)];
  }
}
