// What bots' games showed of one deck: a play-test, a comparison with its earlier list, and an improvement.

import { figure } from "../decks/charts.js";
import { count, h } from "../dom.js";
import { findings } from "../parts/findings.js";
import { effectsChart, interval, percent, stallReasons } from "./effects.js";

/** @param {Playtest} report */
export function playtestReport(report) {
  const { games, wins, draws, unfinished, decks, rounds, first_player, ignored, caveat, warnings } = report;
  const [ours, theirs] = decks;
  const bar = (/** @type {string} */ kind, /** @type {number} */ number) =>
    h("i", { class: kind, "--share": number / games });
  const rate = (/** @type {Rate} */ { share, of }) =>
    h("td", { class: "rate", "--share": share ?? 0 }, percent(share), h("small", {}, ` of ${of}`));
  const rows = ours.cards.map((card) =>
    h("tr", {}, h("th", { scope: "row" }, card.name), rate(card.bought), rate(card.won)),
  );
  const titles = ["Card", "Games in which it was bought", "Won when bought"];
  const head = h(
    "tr",
    {},
    titles.map((title) => h("th", { scope: "col" }, title)),
  );
  return [
    ignored.map(({ card, text }) =>
      h("p", { class: "notice" }, `Played without this text of ${card}: ${text}`),
    ),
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
      figure("Decided games won", percent(ours.won.share), ` ${interval(ours.won)}`),
      figure("First player won", percent(first_player.share)),
      figure("Median rounds", rounds?.median ?? "–"),
      figure("Undecided", draws + unfinished, ` ${count(draws, "draw")}, ${unfinished} unfinished`),
    ),
    stallReasons(report.stalls).map((reason) => h("p", {}, reason)),
    h("p", { class: "quiet" }, caveat),
    findings(warnings),
    h("table", { class: "sheet" }, h("thead", {}, head), h("tbody", {}, rows)),
  ];
}

/** @param {Comparison} comparison */
export function comparisonReport({
  warnings,
  sentence,
  scores,
  difference,
  low,
  high,
  finding,
  games,
  unfinished,
  caveat,
}) {
  const tone = /** @type {const} */ ({ better: "above", worse: "below", too_close: null, same: null })[
    finding
  ];
  const basis = `${count(games, "game")}, on the same deals and in both seats. A score counts draws, and the ${unfinished} unfinished, as half a win.`;
  return [
    findings(warnings),
    h("h2", {}, sentence),
    h(
      "dl",
      { class: "figures" },
      figure("Score before", percent(scores[0])),
      figure("Score after", percent(scores[1])),
    ),
    effectsChart("Change", [{ label: "After less before", effect: difference, low, high, tone }]),
    h("p", { class: "quiet" }, `${basis} ${caveat}`),
  ];
}

/** @param {ImprovedDeck} improved @param {Child} adopt the button that takes the new list */
export function improvementReport(improved, adopt) {
  if (!improved.changes.length)
    return [findings(improved.warnings), h("h2", {}, "The search found nothing better than this list.")];
  /** @param {Swap} swap @returns {import("./effects.js").EffectRow} */
  const row = (swap) => ({
    ...swap,
    label: `${swap.copies} ${swap.added}`,
    remark: `for ${swap.removed}${swap.matters ? " · matters" : ""}`,
    tone: swap.matters ? "above" : null,
  });
  const changes = improved.changes.map(({ name, before, after }) => `${name} ${before} → ${after}`);
  return [
    comparisonReport(improved),
    h("p", {}, changes.join(", ")),
    h("div", { class: "row" }, adopt),
    improved.swaps.length > 0 && effectsChart("Swap", improved.swaps.map(row)),
  ];
}
