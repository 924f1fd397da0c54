// Which cards are too strong or too weak, and how the factions stand.

import { address } from "../api.js";
import { effectsChart, interval, percent, stallReasons } from "../bots/effects.js";
import { botsJob, datedResult } from "../bots/job.js";
import { figure } from "../decks/charts.js";
import { count, fill, h } from "../dom.js";
import { button, field, select } from "../parts/controls.js";
import { findings } from "../parts/findings.js";

const KEY =
  "A card's points are the share of games that a deck gains by holding it, in place of another card of its " +
  "faction and kind. The line is the 95% interval. Strong and weak mean surely beyond 5 points.";

/** @param {CardEffect} card */
function remark({ faction, standing, cost, fair_cost, has_unread_text }) {
  const fair = fair_cost === null ? " at every cost tried" : `: fair at cost ${fair_cost}, not ${cost}`;
  return [faction, standing !== "in_line" && standing + fair, has_unread_text && "unread text"]
    .filter(Boolean)
    .join(" · ");
}

/** @param {CardEffect} card @returns {import("../bots/effects.js").EffectRow} */
function cardRow(card) {
  const label = h("a", { href: address("/design", { card: card.name }) }, card.name);
  const tone = /** @type {const} */ ({ strong: "above", weak: "below", in_line: null })[card.standing];
  return { ...card, label, remark: remark(card), tone };
}

/** @param {Balance} balance */
function factionsPart({ factions, pairings, one_card_decks }) {
  const list = (/** @type {FactionDeck} */ { name, deck }) =>
    h("p", {}, h("b", {}, `${name}: `), deck.map(({ count, name }) => `${count} ${name}`).join(", "));
  const pairing = (/** @type {Pairing} */ { decks: [one, other], won: [won] }) =>
    figure(`${factions[one].name} against ${factions[other].name}`, percent(won.share), ` ${interval(won)}`);
  const dominant = (/** @type {OneCardDeck} */ { name, won }) =>
    h(
      "p",
      { class: "notice" },
      `A deck of ${name} alone wins ${percent(won.share)} against random decks (${interval(won)}).`,
    );
  return [
    h("h2", { class: "ruled" }, "The best deck tried for each faction"),
    pairings.length > 0 && h("dl", { class: "figures" }, pairings.map(pairing)),
    factions.map(list),
    one_card_decks.map(dominant),
  ];
}

/** @param {Balance} balance */
function report(balance) {
  const { warnings, cards, first_player, unfinished, stalls, games, seed, caveat } = balance;
  const [strong, weak] = ["strong", "weak"].map(
    (word) => cards.filter(({ standing }) => standing === word).length,
  );
  return [
    findings(warnings),
    h("h2", {}, `Of ${count(cards.length, "card")}, ${strong} strong and ${weak} weak`),
    h("p", { class: "quiet" }, KEY),
    effectsChart("Card", cards.map(cardRow)),
    factionsPart(balance),
    h("h2", { class: "ruled" }, "Games between random decks"),
    h(
      "dl",
      { class: "figures" },
      figure("First player won", percent(first_player.share), ` ${interval(first_player)}`),
      figure("Unfinished", percent(unfinished.share), ` of ${count(unfinished.of, "game")}`),
    ),
    stallReasons(stalls).map((reason) => h("p", {}, reason)),
    h("p", { class: "quiet" }, `${count(games, "game")} of seed ${seed}. ${caveat}`),
  ];
}

/** @param {About} about @param {AbortSignal} left */
export function balancePanel(about, left) {
  const [job, result, faction] = [botsJob(left), datedResult(), h("select")];
  const sizes = [4000, 15_000, 60_000, about.limits.experiment_games];
  const games = select(
    sizes.map((size) => [String(size), size.toLocaleString("en")]),
    "15000",
  );
  const check = () => result.check(about.set.stamp, "The cards have changed since these games were played.");
  async function measure() {
    const [{ stamp }, factions] = [about.set, faction.value ? [faction.value] : []];
    /** @type {Balance | null} */
    const balance = await job.run("cards/balance", { games: Number(games.value), factions });
    if (balance) result.show(stamp, report(balance));
    check();
  }
  function refresh() {
    const option = (/** @type {string} */ value) =>
      h("option", { value, selected: value === faction.value }, value || "All");
    fill(faction, ["", ...about.set.factions.map(({ name }) => name)].map(option));
    check();
  }
  const panel = h(
    "div",
    { class: "stack" },
    h(
      "p",
      { class: "quiet" },
      "Bots build decks from these cards, and measure what each card causes by swapping it in and out.",
    ),
    h(
      "div",
      { class: "row" },
      field("Faction", faction),
      field("Games", games),
      button("Measure", measure, { class: "button primary" }),
    ),
    job.element,
    result.element,
  );
  return { panel, refresh };
}
