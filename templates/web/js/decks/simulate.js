// The builder's Simulate tab: bots play the deck, compare it with its earlier list, and improve it.

import { latest } from "../api.js";
import { botsJob, datedResult } from "../bots/job.js";
import { comparisonReport, improvementReport, playtestReport } from "../bots/reports.js";
import { fill, h } from "../dom.js";
import { button, checkbox, field, select } from "../parts/controls.js";
import { findings } from "../parts/findings.js";
import { listDecks } from "./library.js";

/** @import { Draft } from "./draft.js" */

const EFFORTS = [
  { name: "Quick", games: { play: 200, compare: 800, improve: 4000 } },
  { name: "Usual", games: { play: 2000, compare: 8000, improve: 30_000 } },
  { name: "Thorough", games: { play: 2000, compare: 40_000, improve: 120_000 } },
];
const ALL = "*";

/** @param {Draft} draft @param {AbortSignal} left */
export function simulatePanel(draft, left) {
  const [job, result, against, pins] = [
    botsJob(left),
    datedResult(),
    h("select"),
    h("div", { class: "row" }),
  ];
  const effort = select(
    EFFORTS.map(({ name }, at) => [String(at), name]),
    "1",
  );
  const pinned = /** @type {Set<string>} */ (new Set());
  /** The list that a comparison starts from: as it was opened, or last played. */
  let earlier = draft.state.text;
  let [opponents, listed] = [/** @type {string[]} */ ([]), ""];
  const basis = (text = draft.state.text) => JSON.stringify([text, draft.study?.set.stamp]);

  const listOpponents = latest(
    async (signal) => {
      const decks = (await listDecks(signal)).filter(
        ({ verdict, file }) => verdict === "legal" && file !== draft.file,
      );
      opponents = decks.map(({ file }) => file);
      const choices = [...decks.map(({ file, name }) => [file, `${name} (${file})`]), [ALL, "All of these"]];
      fill(
        against,
        choices.map(([value, label]) => h("option", { value, selected: value === against.value }, label)),
      );
      update();
    },
    (faults) => fill(job.element, findings(faults)),
    left,
  );

  /**
   * @template T @param {"play" | "compare" | "improve"} kind @param {string} route @param {object} more
   * @param {(answer: T, text: string) => Child} describe
   */
  async function run(kind, route, more, describe) {
    const [{ text }, measured] = [draft.state, basis()];
    const chosen = against.value === ALL ? opponents.slice(0, 20) : [against.value];
    const [games, seed] = [EFFORTS[Number(effort.value)].games[kind], Math.floor(Math.random() * 1e9)];
    /** @type {T | null} */
    const answer = await job.run(route, { file: draft.file, text, against: chosen, games, seed, ...more });
    if (answer) result.show(measured, describe(answer, text));
    update();
  }

  const play = button(
    "Play",
    () =>
      run("play", "deck/simulate", { against: against.value }, (/** @type {Playtest} */ report, text) => {
        earlier = text;
        return playtestReport(report);
      }),
    { class: "button primary" },
  );
  const compare = button("Compare with before", () =>
    run("compare", "deck/compare", { before: earlier }, comparisonReport),
  );
  const improve = button("Improve", () => {
    const pin = draft.counts.map(([name]) => name).filter((name) => pinned.has(name));
    return run("improve", "deck/improve", { pin }, (/** @type {ImprovedDeck} */ improved, text) => {
      const adopt = () => {
        earlier = text;
        result.show(
          basis(improved.text),
          improvementReport(improved, h("p", {}, "The deck now has these changes. Undo takes them back.")),
        );
        draft.write(improved.text);
      };
      return improvementReport(
        improved,
        button("Make these changes", adopt, { class: "button primary adopt" }),
      );
    });
  });

  function update() {
    play.disabled = !against.value || against.value === ALL;
    compare.disabled = !opponents.length || earlier === draft.state.text;
    improve.disabled = !opponents.length;
    result.check(basis(), "The deck or its cards have changed since these games were played.");
    // The new list was made from the earlier text, so it would wipe out later edits.
    for (const adopt of result.element.querySelectorAll("button.adopt"))
      adopt.toggleAttribute("disabled", adopt.closest(".outdated") !== null);
    const names = draft.counts.filter(([, , kind]) => kind && kind !== "faction").map(([name]) => name);
    if (listed === (listed = names.join("\n"))) return;
    const pin = (/** @type {string} */ name) =>
      checkbox(name, pinned.has(name), (isOn) => (isOn ? pinned.add(name) : pinned.delete(name)));
    fill(pins, names.map(pin));
  }

  against.addEventListener("change", update);
  const panel = h(
    "div",
    { class: "stack" },
    h(
      "p",
      { class: "quiet" },
      "Bots play this deck against another, show whether your changes helped, or search for a better list.",
    ),
    h("div", { class: "row" }, field("Against", against), field("Effort", effort), play, compare, improve),
    h("details", {}, h("summary", {}, "Cards that Improve must keep"), pins),
    job.element,
    result.element,
  );
  return { panel, listOpponents, update };
}
