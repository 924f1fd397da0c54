// One seat's line to the server. It waits for moves, and comes back by itself after a break.

import { get, Refusal, send } from "../api.js";

const RETRY_MS = 1000;

/**
 * @param {string} id @param {string} token @param {AbortSignal} left
 * @param {{ seen: (game: GameReply) => void, lost: (cause: unknown) => void }} listeners
 */
export function connect(id, token, left, { seen, lost }) {
  const route = `games/${id}`;
  let [move, watching] = [-1, new AbortController()];

  /** An answer may be overtaken by a later one. @param {GameReply} game */
  function take(game) {
    if (game.move <= move || left.aborted) return;
    move = game.move;
    seen(game);
  }

  async function watch() {
    watching.abort();
    const { signal } = (watching = new AbortController());
    // A browser has few connections to one server, so a hidden tab holds none.
    for (let isFresh = false; !signal.aborted && !left.aborted && !(isFresh && document.hidden);) {
      try {
        take(await get(route, { seat: token, after: isFresh ? move : null }, signal));
        isFresh = true;
      } catch (cause) {
        if (signal.aborted) return;
        if (!(cause instanceof Refusal && cause.isTemporary)) return lost(cause);
        isFresh = false;
        await new Promise((wake) => setTimeout(wake, RETRY_MS));
      }
    }
  }

  left.addEventListener("abort", () => watching.abort());
  document.addEventListener("visibilitychange", watch, { signal: left });
  addEventListener("online", watch, { signal: left });
  watch();

  return {
    /** @param {string} line @param {boolean} stand */
    async play(line, stand = false) {
      take(await send(route, { line, move, stand }, { params: { seat: token } }));
    },
    /** Asks afresh, and resolves once the game is shown. */
    async refresh() {
      take(await get(route, { seat: token }));
    },
    /** Goes on as another seat. @param {string} next */
    async sitAt(next) {
      watching.abort();
      [token, move] = [next, -1];
      try {
        await this.refresh();
      } finally {
        watch();
      }
    },
  };
}
