// The logs that this browser keeps. Each has a key of its own, so opening one never loses another.

import { keysFrom, load, store } from "../storage.js";

/**
 * `setup` is the position that was set up by clicking. It is kept while the log still holds its lines.
 * An edited log has an `id`, and `saved` says when this tab last stored it.
 * @typedef {{ text: string, file?: string, isEdited?: boolean, setup?: PositionReply, id?: string, saved?: number }} Log
 */

/** @param {string} folder */
export function keptLogs(folder) {
  const [lastKey, start] = [`log:${folder}`, `kept-log:${folder}:`];

  /** Stores an edited log. If another tab has changed it since, this one becomes a log of its own. @param {Log} log */
  function keep(log) {
    if (!log.isEdited || !log.text.trim()) return true;
    /** @type {Log | null} */
    const stored = log.id ? load(start + log.id) : null;
    if (stored?.text === log.text) {
      log.saved = stored.saved;
      return true;
    }
    if (!log.id || (stored && stored.saved !== log.saved))
      log.id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    log.saved = Math.max(Date.now(), (log.saved ?? 0) + 1);
    return store(start + log.id, log);
  }

  // The first release kept just two logs, with no ids.
  for (const key of [`earlier-log:${folder}`, lastKey]) {
    /** @type {Log | null} */
    const old = load(key);
    if (old && !old.id && keep(old)) store(key, key === lastKey ? old : null);
  }

  return {
    /** The log that this tab had open, or else the last that any had. @returns {Log} */
    last: () => load(lastKey, "sessionStorage") ?? load(lastKey) ?? { text: "" },
    /** The latest first. */
    all: () =>
      keysFrom(start)
        .flatMap((key) => /** @type {Log | null} */ (load(key)) ?? [])
        .sort((a, b) => (b.saved ?? 0) - (a.saved ?? 0)),
    /** Says whether the browser had room for it. @param {Log} log */
    save(log) {
      const isKept = keep(log);
      store(lastKey, log);
      store(lastKey, log, "sessionStorage");
      return isKept;
    },
    /** @param {Log} log */
    forget: (log) => store(start + log.id, null),
  };
}

/** What the list of logs calls one. @param {Log} log */
export function titleOf({ text, file, saved }) {
  const players = [...text.matchAll(/^\s*(?:player|army)\s+("[^"]*"|\S+)/gim)].map(([, name]) => name);
  const when = new Date(saved ?? 0).toLocaleString(undefined, { dateStyle: "short", timeStyle: "medium" });
  return `${file ? `${file}, edited` : players.join(" v ") || text.trim().slice(0, 24)} · ${when}`;
}
