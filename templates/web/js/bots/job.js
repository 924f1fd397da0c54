// A long run of bots' games, with its progress and a way to stop it.

import { faultsOf, get, send } from "../api.js";
import { count, fill, h } from "../dom.js";
import { button } from "../parts/controls.js";
import { findings } from "../parts/findings.js";

const POLL_MS = 400;

/** One job at a time. `element` shows how far it is, or why it failed. @param {AbortSignal} left */
export function botsJob(left) {
  const element = h("div", { class: "stack" });
  let running = new AbortController();
  left.addEventListener("abort", () => running.abort());

  /**
   * Gives the answer, or null if the job was stopped or failed.
   * @template T @param {string} route @param {{ games: number } & Record<string, unknown>} request @returns {Promise<T | null>}
   */
  async function run(route, request) {
    running.abort();
    const own = (running = new AbortController());
    const [job, bar] = [
      Math.random().toString(36).slice(2),
      h("progress", { max: request.games, "aria-label": "Games played" }),
    ];
    const words = h("span", { class: "quiet" }, `Bots are playing up to ${count(request.games, "game")}…`);
    fill(
      element,
      h(
        "div",
        { class: "job" },
        bar,
        words,
        button("Stop", () => own.abort()),
      ),
    );
    const show = (/** @type {JobProgress} */ { played }) => {
      if (played === null) return;
      bar.value = played;
      fill(words, `${played.toLocaleString("en")} of ${count(request.games, "game")}`);
    };
    // The job's own request reports a server that has stopped.
    const poll = () => get("progress", { job }, own.signal).then(show, () => {});
    const timer = setInterval(poll, POLL_MS);
    try {
      /** @type {T} */
      const answer = await send(route, { ...request, job }, { signal: own.signal });
      fill(element);
      return answer;
    } catch (cause) {
      if (own === running)
        fill(
          element,
          own.signal.aborted
            ? h("p", { class: "quiet", role: "status" }, "Stopped.")
            : findings(faultsOf(cause)),
        );
      return null;
    } finally {
      clearInterval(timer);
    }
  }
  return { element, run };
}

/** A result that says so once it no longer describes what is on screen. */
export function datedResult() {
  const [notice, body] = [h("p", { class: "notice", hidden: true }), h("div", { class: "stack result" })];
  /** What the result was measured on. @type {string | null} */
  let basis = null;
  return {
    element: h("div", { class: "stack", "aria-live": "polite" }, notice, body),
    /** @param {string} measured @param {Child} content */
    show(measured, content) {
      basis = measured;
      fill(body, content);
    },
    /** @param {string} current @param {string} words what to say if that is not what was measured */
    check(current, words) {
      notice.hidden = basis === null || basis === current;
      body.classList.toggle("outdated", !notice.hidden);
      if (notice.textContent !== words) fill(notice, words);
    },
  };
}
