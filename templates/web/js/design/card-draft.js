// A card that is being edited. Until it is saved, it is kept in the browser's storage.

import { get, Refusal, send } from "../api.js";
import { changeCards } from "../live.js";
import { load, store } from "../storage.js";

/** The fields that a banner lacks. */
const FIGURES = ["cost", "damage", "speed", "energy", "tier", "grants"];

/** @param {CardValues | null} one @param {CardValues | null} other */
function isSame(one, other) {
  if (!one || !other) return one === other;
  return Object.keys({ ...one, ...other }).every((name) => (one[name] ?? "") === (other[name] ?? ""));
}

/** The values that a new card starts with. @param {CardValues} original empty unless it is a copy @param {About} about @returns {CardValues} */
function firstValues(original, about) {
  if (original.name) return { ...original, name: `${original.name} copy`, formerly: "" };
  return {
    kind: "unit",
    faction: about.set.factions[0]?.name ?? "",
    cost: "1",
    damage: "1",
    speed: "1",
    energy: "1",
    tier: "green 1",
  };
}

export class CardDraft {
  /** What the file holds instead of `base`, if the card was changed or removed elsewhere. @type {{ values: CardValues | null } | null} */
  conflict = null;
  isKept = true;

  /** Opens the card that the address names, a copy of it, or a new one. @param {URLSearchParams} params @param {About} about */
  static async open(params, about) {
    const [name, original] = [params.get("card"), params.get("copy")];
    const kept = /** @type {Pick<CardDraft, "base" | "values" | "file"> | null} */ (
      load(CardDraft.#key(about, name, original))
    );
    /** @type {CardSource} */
    const source = await get("card/source", { name: name ?? original }).catch((cause) => {
      // The edits of a card that has since been removed can still be saved as a new one.
      if (!kept) throw cause;
      return get("card/source");
    });
    const draft = new CardDraft(about, source, name === null ? null : (source.values.name ?? name), original);
    if (kept) Object.assign(draft, kept).#compare(source);
    return draft;
  }

  /** @param {About} about @param {string | null} name @param {string | null} original */
  static #key(about, name, original) {
    return `card:${about.folder}\n${name ?? ""}\n${original ?? ""}`;
  }

  /** @param {About} about @param {CardSource} source @param {string | null} name null for a new card @param {string | null} original the card that it copies */
  constructor(about, source, name, original) {
    this.about = about;
    this.source = source;
    this.name = name;
    this.original = original;
    /** The card as its file held it. A new card has none. @type {CardValues | null} */
    this.base = name === null ? null : source.values;
    /** @type {CardValues} */
    this.values = this.base ?? firstValues(source.values, about);
    this.file = (source.is_editable || name !== null ? source.file : source.files[0]) ?? "";
    this.blank = this.values;
  }

  get isEditable() {
    return this.name === null
      ? this.source.files.length > 0
      : this.source.is_editable || this.conflict !== null;
  }

  get isChanged() {
    return !isSame(this.values, this.base ?? this.blank);
  }

  /** The values to save: without those that its kind lacks, which are remembered in case it changes back. */
  get card() {
    const lacks = this.values.kind === "faction" ? FIGURES : ["emblem"];
    const kindChanged = this.values.kind !== this.base?.kind;
    return Object.fromEntries(
      Object.entries(this.values).filter(([name]) => !kindChanged || !lacks.includes(name)),
    );
  }

  /** @param {string} field @param {string} value */
  set(field, value) {
    this.values = { ...this.values, [field]: value };
    this.#keep();
  }

  /** @param {string} focus */
  setArtFocus(focus) {
    const spelt = Object.keys(this.values).find((name) => /^extra\.art[ _-]*focus$/i.test(name));
    if (spelt || focus) this.set(spelt ?? "extra.art focus", focus);
  }

  #keep() {
    const { base, values, file } = this;
    this.isKept =
      store(
        CardDraft.#key(this.about, this.name, this.original),
        this.isChanged ? { base, values, file } : null,
      ) || !this.isChanged;
  }

  /** Stops being the card that it was, and keeps its edits under the new name. @param {string | null} name @param {CardValues | null} base */
  #become(name, base) {
    store(CardDraft.#key(this.about, this.name, this.original), null);
    [this.name, this.base, this.original, this.conflict] = [name, base, null, null];
    this.#keep();
  }

  /** Follows the file if nothing is edited, and else notes a conflict. @param {CardSource} source */
  #compare(source) {
    this.source = source;
    if (this.name === null) {
      if (!source.files.includes(this.file)) this.file = source.files[0] ?? "";
      return;
    }
    const theirs = source.values.name === undefined ? null : source.values;
    this.file = source.file ?? this.file;
    this.conflict = isSame(theirs, this.base) ? null : { values: theirs };
    if (theirs && this.conflict && (!this.isChanged || isSame(theirs, this.values))) this.discard();
  }

  /** Reads the card's file again. */
  async refresh() {
    const { name, base } = this;
    /** @type {CardSource} */
    const source = await get("card/source", { name }).catch((cause) => {
      const isGone = cause instanceof Refusal && cause.message.startsWith("there is no card named");
      return isGone ? get("card/source") : Promise.reject(cause);
    });
    if (this.name === name && this.base === base) this.#compare(source);
  }

  /** Drops the edits, for the file's own version. */
  discard() {
    const theirs = this.conflict?.values ?? this.base;
    this.values = theirs ?? this.blank;
    if (theirs) this.#become(theirs.name ?? this.name, theirs);
    else this.#keep();
  }

  /** Settles a conflict by laying the edited fields over the file's version. */
  merge() {
    const theirs = this.conflict?.values;
    if (!theirs) return;
    const edited = Object.entries(this.values).filter(
      ([name, value]) => (value ?? "") !== (this.base?.[name] ?? ""),
    );
    this.values = { ...theirs, ...Object.fromEntries(edited) };
    this.#become(theirs.name ?? this.name, theirs);
  }

  /** Goes on as a card that no file holds yet. @param {CardValues} changes */
  becomeNew(changes = {}) {
    [this.values, this.blank] = [{ ...this.values, ...changes }, {}];
    this.#become(null, null);
  }

  /** Writes the card to its file or, with `retires`, takes it out. @param {string} note */
  save(note, retires = false) {
    return changeCards(async () => {
      const { file, name, base, card, values } = this;
      try {
        /** @type {SavedCard} */
        const saved = await send(
          "card",
          { file, name, base, values: retires ? null : card, note },
          { method: "PUT" },
        );
        // What was typed while the request was under way stays.
        if (saved.values && this.values === values) this.values = saved.values;
        if (saved.values) this.#become(saved.values.name ?? name, saved.values);
        else this.becomeNew();
        this.source = { ...this.source, file, is_editable: true };
        return saved;
      } catch (cause) {
        if (!(cause instanceof Refusal && cause.status === 409)) throw cause;
        this.conflict = { values: cause.body.values ?? null };
        return null;
      }
    });
  }
}
