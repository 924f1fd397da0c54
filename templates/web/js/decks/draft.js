// A deck that is being edited. Whatever is not yet in its file is in the browser's storage.

import { faultsOf, get, Refusal, send } from "../api.js";
import { keysFrom, load, store } from "../storage.js";

const UNDO_STEPS = 100;
const POLL_MS = 2000;

/**
 * `base` is the file's text that the edits were made to, and `queue` what the server has yet to apply.
 * `sent` holds texts whose saves got no answer, and so may be in the file.
 * @typedef {{ base: string | null, text: string, queue: Edit[], sent?: string[] }} Unsaved
 */

/** Each tab keeps its own unsaved edits, so that two never write over each other's. */
const TAB = load("tab", "sessionStorage") ?? Math.random().toString(36).slice(2);
store("tab", TAB, "sessionStorage");

/** @param {About} about */
const keyPrefix = (about) => `deck:${about.folder}\n`;

/** The files that have edits waiting in this browser. @param {About} about */
export function unsavedFiles(about) {
  return [...new Set(keysFrom(keyPrefix(about)).map((key) => key.split("\n")[1]))];
}

export class Draft {
  /** What the server last made of the text. @type {Study | null} */
  study = null;
  /** Why the text cannot be read, or an edit or a save was refused. @type {Finding[]} */
  faults = [];
  /** What the file holds instead, if it was changed elsewhere. @type {{ text: string | null } | null} */
  conflict = null;
  /** Why the last save failed. @type {Finding[]} */
  blocked = [];
  isKept = true;
  changed = () => {};
  #isBusy = false;
  #work = Promise.resolve();
  #isStudied = false;

  /** Takes up this tab's unsaved edits, or those of a tab that was closed. @param {string} file @param {About} about */
  static async open(file, about) {
    const start = `${keyPrefix(about)}${file}\n`;
    const key = [start + TAB, ...keysFrom(start)].find((key) => load(key));
    /** @type {Unsaved | null} */
    let state = key ? load(key) : null;
    if (!state) {
      const { text } = /** @type {TextFile} */ (await get("deck", { file }));
      state = { base: text, text, queue: [] };
    }
    if (key && key !== start + TAB && store(start + TAB, state)) store(key, null);
    const draft = new Draft(file, start + TAB, state);
    await draft.sync();
    return draft;
  }

  /** @param {string} file @param {string} key @param {Unsaved} state */
  constructor(file, key, state) {
    this.file = file;
    this.key = key;
    this.state = state;
    /** @type {{ undo: string[], redo: string[] }} */
    this.history = load(key, "sessionStorage") ?? { undo: [], redo: [] };
  }

  get isSaved() {
    const { text, base, queue, sent } = this.state;
    return text === base && !queue.length && !sent?.length;
  }

  /** @param {Edit} edit */
  edit(edit) {
    this.faults = [];
    this.state.queue.push(edit);
    this.sync();
  }

  /** @param {string} text @param {boolean} isStep whether undo should stop before it */
  write(text, isStep = true) {
    this.#setText(text, isStep);
    this.#isStudied = false;
    this.sync();
  }

  /** @param {"undo" | "redo"} direction */
  undoOrRedo(direction) {
    if (this.state.queue.length) {
      if (direction === "undo") this.state.queue.pop();
      this.sync();
      return;
    }
    const text = this.history[direction].pop();
    if (text === undefined) return;
    this.history[direction === "undo" ? "redo" : "undo"].push(this.state.text);
    this.write(text, false);
  }

  /** Settles a conflict in the file's favour. Undo brings the edits back. */
  useFileVersion() {
    if (!this.conflict) return;
    const { text } = this.conflict;
    [this.state.base, this.conflict] = [text, null];
    this.write(text ?? this.state.text);
  }

  /** Forgets the unsaved edits, once they are safe in another file. */
  abandon() {
    this.state = { base: this.state.text, text: this.state.text, queue: [] };
    store(this.key, null);
  }

  /** Follows the file, and tries again what failed, until the screen is left. @param {AbortSignal} left */
  watch(left) {
    const timer = setInterval(
      () => (this.isSaved && this.#isStudied ? this.#pollFile() : this.sync()),
      POLL_MS,
    );
    left.addEventListener("abort", () => clearInterval(timer));
    addEventListener("beforeunload", (event) => this.isKept || event.preventDefault(), { signal: left });
  }

  async #pollFile() {
    if (document.hidden) return;
    const { base } = this.state;
    const now = /** @type {TextFile | null} */ (await get("deck", { file: this.file }).catch(() => null));
    if (!now || !this.isSaved || this.#isBusy || this.state.base !== base || now.text === base) return;
    this.state.base = now.text;
    this.write(now.text);
  }

  /** @param {string} text @param {boolean} isStep */
  #setText(text, isStep) {
    if (isStep && text !== this.state.text) {
      this.history = { undo: [...this.history.undo, this.state.text].slice(-UNDO_STEPS), redo: [] };
    }
    this.state.text = text;
  }

  #persist() {
    this.isKept = store(this.key, this.isSaved ? null : this.state) || this.isSaved;
    store(this.key, this.history, "sessionStorage");
    this.changed();
  }

  /** Sends the waiting edits and the save, one request at a time, until all are done or the server fails. */
  sync() {
    this.#persist();
    if (!this.#isBusy) this.#work = this.#sendPending();
    return this.#work;
  }

  async #sendPending() {
    this.#isBusy = true;
    try {
      for (;;) {
        if (this.state.queue.length || !this.#isStudied) await this.#apply(this.state.queue[0]);
        else if (!this.isSaved && !this.conflict) await this.#save();
        else break;
        this.#persist();
      }
    } catch (cause) {
      this.blocked = faultsOf(cause);
    } finally {
      this.#isBusy = false;
      this.#persist();
    }
  }

  /** @param {Edit | undefined} edit */
  async #apply(edit) {
    const { text, queue } = this.state;
    const isStale = () => this.state.text !== text || (edit && queue[0] !== edit);
    try {
      /** @type {Study} */
      const study = await send(edit ? "deck/edit" : "deck/check", { file: this.file, text, ...edit });
      if (isStale()) return;
      if (edit) this.#setText(study.text, true);
      else this.faults = [];
      [this.study, this.blocked] = [study, []];
    } catch (cause) {
      if (!(cause instanceof Refusal) || cause.isTemporary) throw cause;
      if (isStale()) return;
      this.faults = cause.body.errors;
      if (!edit) this.study = null;
    }
    if (edit) queue.shift();
    this.#isStudied = !edit || this.#isStudied;
  }

  async #save() {
    const { base, text, sent = [] } = this.state;
    this.state.sent = [...new Set([...sent, text])];
    this.#persist();
    try {
      /** @type {TextFile} */
      const saved = await send("deck", { base, text }, { method: "PUT", params: { file: this.file } });
      if (this.state.text === text) this.state.text = saved.text;
      this.state.base = saved.text;
    } catch (cause) {
      if (!(cause instanceof Refusal && cause.status === 409)) throw cause;
      const theirs = cause.body.text ?? null;
      if (theirs !== null && sent.includes(theirs)) this.state.base = theirs;
      else this.conflict = { text: theirs };
    }
    this.state.sent = [];
    this.blocked = [];
  }
}
