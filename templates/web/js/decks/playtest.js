// Trying a deck out: a sample hand, and games played by bots.

import { latest, send } from "../api.js";
import { count, fill, h } from "../dom.js";
import { describe, thumb } from "../parts/card.js";
import { button, field, select } from "../parts/controls.js";
import { findings } from "../parts/findings.js";
import { figure } from "./charts.js";
import { listDecks } from "./library.js";

/** @import { Draft } from "./draft.js" */

const newSeed = () => Math.floor(Math.random() * 1e9);

/** @param {Draft} draft @param {AbortSignal} left */
export function handPanel(draft, left) {
  const dealt = h("div", { class: "stack", "aria-live": "polite" });
  const deal = latest(
    async (signal) => {
      /** @type {Hand} */
      const { hand, ready, next } = await send(
        "deck/hand",
        { file: draft.file, text: draft.state.text, seed: newSeed() },
        { signal },
      );
      const set = draft.study?.set;
      if (!set) return;
      const held = hand.map((card, at) => {
        const [isReady, turn] = [
          ready.includes(card.name),
          (at - (hand.length - 1) / 2) / Math.max(1, hand.length / 5),
        ];
        const label = describe(card);
        return h(
          "li",
          { "--turn": turn },
          thumb(card.name, set, isReady && h("span", { class: "tag" }, "tier open"), label),
        );
      });
      const after = h(
        "div",
        { class: "thumbs" },
        next.map((card) => thumb(card.name, set)),
      );
      fill(
        dealt,
        h("ul", { class: "hand felt", "aria-label": "Opening hand" }, held),
        next.length > 0 && [h("h2", { class: "ruled" }, "A full cycle would draw"), after],
      );
    },
    (faults) => fill(dealt, findings(faults)),
    left,
  );
  return {
    panel: h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "row" },
        button("Deal again", () => deal(), { class: "button primary" }),
      ),
      dealt,
    ),
    deal,
  };
}

const percent = (/** @type {number | null} */ share) =>
  share === null ? "–" : `${Math.round(share * 100)}%`;

/** @param {Playtest} report */
function results({ games, wins, draws, unfinished, decks, rounds, first_player, ignored, caveat, warnings }) {
  const [ours, theirs] = decks;
  const bar = (/** @type {string} */ kind, /** @type {number} */ number) =>
    h("i", { class: kind, "--share": number / games });
  const rate = (/** @type {Rate} */ { share, of }) =>
    h("td", { class: "rate", "--share": share ?? 0 }, percent(share), h("small", {}, ` of ${of}`));
  const rows = ours.cards.map((card) =>
    h("tr", {}, h("th", { scope: "row" }, card.name), rate(card.bought), rate(card.won)),
  );
  const head = h(
    "tr",
    {},
    ["Card", "Games in which it was bought", "Won when bought"].map((title) =>
      h("th", { scope: "col" }, title),
    ),
  );
  return [
    h(
      "p",
      { class: "versus" },
      h("span", {}, h("b", {}, wins[0]), ` ${ours.name}`),
      h("span", {}, `${theirs.name} `, h("b", {}, wins[1])),
    ),
    h(
      "div",
      { class: "tug" },
      bar("units", wins[0]),
      bar("rest", draws + unfinished),
      bar("buildings", wins[1]),
    ),
    h(
      "dl",
      { class: "figures" },
      figure(
        "Decided games won",
        percent(ours.won.share),
        ` 95% interval ${percent(ours.won.low)} to ${percent(ours.won.high)}`,
      ),
      figure("First player won", percent(first_player.share)),
      figure("Median rounds", rounds?.median ?? "–"),
      figure("Undecided", draws + unfinished, ` ${count(draws, "draw")}, ${unfinished} unfinished`),
    ),
    h("p", { class: "quiet" }, caveat),
    findings(warnings),
    ignored.map(({ card, text }) =>
      h("p", { class: "notice" }, `Played without this text of ${card}: ${text}`),
    ),
    h("table", { class: "sheet" }, h("thead", {}, head), h("tbody", {}, rows)),
  ];
}

/** @param {Draft} draft @param {About} about @param {AbortSignal} left */
export function simulatePanel(draft, about, left) {
  const [against, outcome] = [h("select"), h("div", { class: "stack", "aria-live": "polite" })];
  const games = select(
    [20, 100, 500, about.limits.games].map((games) => [String(games), String(games)]),
    "100",
  );
  const failed = (/** @type {Finding[]} */ faults) => fill(outcome, findings(faults));
  const listOpponents = latest(
    async (signal) => {
      const opponents = (await listDecks(signal)).filter(
        ({ verdict, file }) => verdict === "legal" && file !== draft.file,
      );
      fill(
        against,
        opponents.map(({ file, name }) =>
          h("option", { value: file, selected: file === against.value }, `${name} (${file})`),
        ),
      );
    },
    failed,
    left,
  );
  const play = latest(
    async (signal) => {
      fill(outcome, h("p", { class: "dropzone working" }, `Bots are playing ${games.value} games…`));
      const match = {
        file: draft.file,
        text: draft.state.text,
        against: against.value,
        games: Number(games.value),
        seed: newSeed(),
      };
      fill(outcome, results(await send("deck/simulate", match, { signal })));
    },
    failed,
    left,
  );
  fill(
    outcome,
    h(
      "p",
      { class: "dropzone" },
      "Bots play this deck against another, and count the wins and what was bought.",
    ),
  );
  const controls = h(
    "div",
    { class: "row" },
    field("Against", against),
    field("Games", games),
    button("Play", () => play(), { class: "button primary" }),
  );
  return { panel: h("div", { class: "stack" }, controls, outcome), listOpponents };
}
