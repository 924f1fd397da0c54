// A deck that is being edited.
//
// Every edit goes into the deck's record first, and the screen is drawn from that record alone. So what is shown is
// what is kept, in every tab. The server then writes the edits into the text and the text into the file, and an answer
// is used only if the record is still what was sent.

import { faultsOf, Refusal } from "../api.js";
import { countsAfter, isSaved, savedRecord } from "./records.js";

/** @import { Content, DeckRecord, DeckRecords } from "./records.js" */

const UNDO_STEPS = 100;
/** A tab leaves the saving to the one that last changed the record, until that has been quiet for this long. */
export const HANDOVER_MS = 3000;

/**
 * What a draft needs of the browser and the server.
 * @typedef {object} Surroundings
 * @property {Pick<DeckRecords, "read" | "write" | "readHistory" | "writeHistory">} records
 * @property {<T>(route: string, params: Params) => Promise<T>} get
 * @property {<T>(route: string, body: object, options?: { method?: string, params?: Params }) => Promise<T>} send
 * @property {() => number} now
 */
/** The steps hold only while the record's `step` is this one. @typedef {{ undo: Content[], redo: Content[], step: string }} UndoHistory */

const newId = () => Math.random().toString(36).slice(2);
/** Whether the server could not use what was sent, so that it is no good to send it again. @param {unknown} cause */
const isUnusable = (cause) => cause instanceof Refusal && [413, 422].includes(cause.status);

export class Draft {
  /** What the server last made of the text. It is null if the text could not be read. @type {Study | null} */
  study = null;
  /** Why the text cannot be read. @type {Finding[]} */
  faults = [];
  /** Why an edit was turned down, and dropped. @type {Finding[]} */
  refused = [];
  /** Why the work cannot go on for now. @type {Finding[]} */
  blocked = [];
  /** Whether the browser could store the record. */
  isKept = true;
  changed = () => {};
  #id = newId();
  /** @type {Surroundings} */
  #around;
  /** The text that `study` and `faults` are about. @type {string | null} */
  #checked = null;
  /** @type {UndoHistory} */
  #history;
  /** @type {Promise<void> | null} */
  #work = null;

  /** Takes up the deck's unsaved edits if it has any, and else its file. @param {string} file @param {Surroundings} around */
  static async open(file, around) {
    const kept = around.records.read(file);
    const draft = new Draft(file, around, kept ?? savedRecord("", newId()));
    try {
      if (draft.isSaved) await draft.#followFile();
    } catch (cause) {
      if (!kept || isUnusable(cause)) throw cause;
    }
    // The tab that left unsaved edits may be this one, before a reload.
    if (!draft.isSaved) draft.#write({});
    await draft.sync();
    return draft;
  }

  /** @param {string} file @param {Surroundings} around @param {DeckRecord} state */
  constructor(file, around, state) {
    /** @type {string} */
    this.file = file;
    /** @type {DeckRecord} */
    this.state = state;
    this.#around = around;
    this.#history = /** @type {UndoHistory | null} */ (around.records.readHistory(file)) ?? {
      undo: [],
      redo: [],
      step: "",
    };
  }

  get isSaved() {
    return isSaved(this.state);
  }

  get isBuiltIn() {
    return this.file.startsWith("starter:");
  }

  /** Whether `study` or `faults` is about the deck as it is shown. */
  get isChecked() {
    return this.#checked === this.state.text && (!this.study || !this.state.queue.length);
  }

  /** The names to show, with their counts. */
  get counts() {
    return countsAfter(this.#content().counts, this.state.queue);
  }

  /** @param {"undo" | "redo"} direction */
  can(direction) {
    return this.#history.step === this.state.step && this.#history[direction].length > 0;
  }

  /** Makes edits, as one step. @param {{ edit: Edit, kind?: Kind | null }[]} edits */
  edit(...edits) {
    this.#read();
    const queued = edits.map(({ edit, kind = null }) => ({ id: newId(), edit, kind }));
    this.#act({ queue: [...this.state.queue, ...queued] });
  }

  /** @param {string} text @param {boolean} isStep whether undo should stop before it */
  write(text, isStep = true) {
    this.#read();
    this.#act({ text }, isStep || !this.can("undo"));
  }

  /** Drops the edits that are not yet in the text. */
  dropQueue() {
    this.#read();
    this.#act({ queue: [] });
  }

  /** @param {"undo" | "redo"} direction */
  undoOrRedo(direction) {
    this.#read();
    const content = this.can(direction) && this.#history[direction].pop();
    if (!content) return this.changed();
    this.#history[direction === "undo" ? "redo" : "undo"].push(this.#content());
    this.#commit(content);
  }

  /** Settles a conflict in the file's favour, or writes a removed file again. Undo brings the edits back. */
  useFileVersion() {
    this.#read();
    const { conflict } = this.state;
    if (!conflict) return this.changed();
    const theirs = conflict.text === null ? {} : { text: conflict.text, queue: [] };
    this.#act({ ...theirs, base: conflict.text, conflict: null, wantsCopy: false });
  }

  /** Goes on in a new file, and leaves this one as it is. */
  saveAsCopy() {
    this.#read();
    this.#write({ wantsCopy: true });
    return this.sync();
  }

  /** Has the text read again, since its cards have changed. */
  recheck() {
    this.#checked = null;
    return this.sync();
  }

  /** Takes up what another tab has done. */
  takeUp() {
    this.#read();
    this.changed();
    return this.sync();
  }

  /** Follows the file, or tries again what failed. */
  async poll() {
    this.#read();
    let blocked = /** @type {Finding[]} */ ([]);
    if (this.isSaved)
      await this.#followFile().catch((cause) => (blocked = isUnusable(cause) ? faultsOf(cause) : []));
    await this.sync();
    if (!blocked.length) return;
    this.blocked = blocked;
    this.changed();
  }

  /** Has the server do what is waiting, one request at a time, until all is done or it fails. */
  sync() {
    return (this.#work ??= this.#drain());
  }

  async #drain() {
    // `#work` is set before anything here runs.
    await null;
    try {
      for (let step; (step = this.#nextStep()); this.changed()) await step();
      this.blocked = [];
    } catch (cause) {
      this.blocked = faultsOf(cause);
    }
    this.#work = null;
    this.changed();
  }

  #nextStep() {
    this.#read();
    const { text, base, queue, sent, conflict, wantsCopy, writer, at } = this.state;
    if (this.#checked !== text) return () => this.#check(text);
    if (this.isSaved || (writer !== this.#id && Math.abs(this.#around.now() - at) < HANDOVER_MS)) return null;
    if (wantsCopy || this.isBuiltIn) return () => this.#copy();
    // Edits wait for as long as the text cannot be read.
    if (queue.length && this.study) return () => this.#apply();
    return !conflict && (text !== base || sent.length) ? () => this.#save() : null;
  }

  /** @returns {Content} */
  #content() {
    const { text, counts, queue } = this.state;
    const listing = this.#checked === text ? this.study?.listing : null;
    return { text, queue, counts: listing?.map(({ name, count, kind }) => [name, count, kind]) ?? counts };
  }

  #read() {
    const kept = this.#around.records.read(this.file);
    if (!kept || (!this.isKept && kept.at <= this.state.at)) return;
    // A tab that was showing these edits goes with them to their new file.
    const moved = kept.movedTo && !this.isSaved && this.#around.records.read(kept.movedTo);
    if (moved && kept.movedTo) this.file = kept.movedTo;
    this.state = moved || kept;
  }

  /** @param {Partial<DeckRecord>} changes */
  #write(changes) {
    const at = Math.max(this.#around.now(), this.state.at + 1);
    this.state = { ...this.state, movedTo: null, ...changes, writer: this.#id, at };
    this.isKept = this.#around.records.write(this.file, this.state) || this.isSaved;
  }

  /** @param {Partial<DeckRecord>} changes */
  #act(changes, isStep = true) {
    const earlier = this.#history.step === this.state.step ? this.#history.undo : [];
    const undo = isStep ? [...earlier, this.#content()].slice(-UNDO_STEPS) : earlier;
    this.#history = { undo, redo: [], step: "" };
    this.#commit({ ...this.#content(), ...changes });
  }

  /** @param {Partial<DeckRecord>} changes */
  #commit(changes) {
    this.refused = [];
    this.#write({ ...changes, step: (this.#history.step = newId()) });
    this.#around.records.writeHistory(this.file, this.#history);
    this.changed();
    this.sync();
  }

  /** A change made elsewhere starts a new step, so that no undo can wipe it out. */
  async #followFile() {
    const { file, state } = this;
    /** @type {TextFile} */
    const { text } = await this.#around.get("deck", { file });
    this.#read();
    if (this.file === file && this.state.at === state.at && (text !== state.base || !state.at))
      this.#write(savedRecord(text, newId()));
  }

  /** @param {string} text */
  async #check(text) {
    try {
      [this.study, this.faults] = [await this.#around.send("deck/check", { file: this.file, text }), []];
    } catch (cause) {
      if (!isUnusable(cause)) throw cause;
      [this.study, this.faults] = [null, faultsOf(cause)];
    }
    this.#checked = text;
  }

  async #apply() {
    const {
      text,
      queue: [{ id, edit }],
    } = this.state;
    /** @type {Study | null} */
    let study = null;
    let refused = /** @type {Finding[]} */ ([]);
    try {
      study = await this.#around.send("deck/edit", { file: this.file, text, ...edit });
    } catch (cause) {
      if (!isUnusable(cause)) throw cause;
      refused = faultsOf(cause);
      // The cause may be that the text can no longer be read, and then the edit must wait.
      await this.#check(text);
    }
    this.#read();
    if (this.state.text !== text || this.state.queue[0]?.id !== id || !(study ?? this.study)) return;
    if (study) [this.study, this.#checked] = [study, study.text];
    else this.refused = refused;
    this.state = { ...this.state, text: study?.text ?? text, queue: this.state.queue.slice(1) };
    this.#write(this.#content());
  }

  async #save() {
    const { file } = this;
    const { base, text, sent } = this.state;
    this.#write({ sent: [...new Set([...sent, text])] });
    /** @type {Partial<DeckRecord>} */
    let outcome;
    try {
      /** @type {TextFile} */
      const saved = await this.#around.send("deck", { base, text }, { method: "PUT", params: { file } });
      this.#read();
      outcome = { base: saved.text, text: this.state.text === text ? saved.text : this.state.text };
    } catch (cause) {
      if (!(cause instanceof Refusal && cause.status === 409)) throw cause;
      this.#read();
      const theirs = cause.body.text ?? null;
      outcome =
        theirs !== null && this.state.sent.includes(theirs)
          ? { base: theirs }
          : { conflict: { text: theirs } };
    }
    if (this.file === file && this.state.base === base) this.#write({ ...outcome, sent: [] });
  }

  async #copy() {
    const { file } = this;
    const { text, sent } = this.state;
    this.#write({ sent: [...new Set([...sent, text])] });
    const name = file.replace(/^.*[/:]|\.deck$/gi, "");
    /** @type {TextFile} */
    const made = await this.#around.send("decks", {
      name,
      text,
      beside: file,
      is_repeat: sent.includes(text),
    });
    this.#read();
    if (this.file !== file || this.isSaved) return;
    const [{ base, conflict }, own] = [this.state, this.state.text];
    this.file = made.file;
    this.#write({
      text: own === text ? made.text : own,
      base: made.text,
      sent: [],
      conflict: null,
      wantsCopy: false,
    });
    const left = savedRecord(conflict?.text ?? base ?? "", newId());
    this.#around.records.write(file, { ...left, movedTo: made.file, at: this.state.at });
    this.#around.records.writeHistory(made.file, this.#history);
  }
}
