// Buttons that write the query. The query is the only state: a button is down if its term is in it.

import { capital, h } from "../dom.js";
import { factionColour } from "./card.js";

const MOST_FACTIONS = 16;

/** @typedef {{ term: string, label: Child }} Filter */

/** @param {string} name */
export function factionTerm(name) {
  return /^[\p{L}\d]+$/u.test(name)
    ? `faction:${name.toLowerCase()}`
    : `faction:"${name.replaceAll('"', " ")}"`;
}

/** @param {CardSet} set @returns {Record<string, Filter[]>} */
function groups(set) {
  const dot = (/** @type {string} */ name) =>
    h("span", { class: "dot", "--colour": factionColour(name, set) });
  return {
    Faction: set.factions
      .slice(0, MOST_FACTIONS)
      .map(({ name }) => ({ term: factionTerm(name), label: [dot(name), name] })),
    Kind: ["unit", "building", "banner"].map((kind) => ({
      term: `kind:${kind}`,
      label: `${capital(kind)}s`,
    })),
    Tier: ["green", "cyan", "yellow", "magenta"].map((colour) => ({
      term: `tier:${colour}`,
      label: [h("span", { class: `pip ${colour}` }), capital(colour)],
    })),
    Cost: ["1", "2", "3", "4", "5+"].map((label) => ({
      term: label === "5+" ? "cost>=5" : `cost:${label}`,
      label,
    })),
    Keyword: ["ability", "attach", "efficient", "manage", "unique"].map((word) => ({
      term: `keyword:${word}`,
      label: capital(word),
    })),
  };
}

/** Splits at the spaces that are outside quotes and brackets. @param {string} query */
function clauses(query) {
  const found = [""];
  let [depth, isQuoted] = [0, false];
  for (const letter of query) {
    if ('"“”'.includes(letter)) isQuoted = !isQuoted;
    else if (!isQuoted) depth += Number(letter === "(") - Number(letter === ")");
    if (letter === " " && !isQuoted && depth <= 0) found.push("");
    else found[found.length - 1] += letter;
  }
  return found.filter(Boolean);
}

/** Takes apart a query into one group's terms and the rest. @param {string} query @param {Filter[]} group */
function split(query, group) {
  const all = clauses(query);
  /** @type {{ chosen: string[], rest: string[] }} */
  const parts = { chosen: [], rest: [] };
  // A filter narrows the whole of `a or b`.
  for (const clause of all.some((word) => word.toLowerCase() === "or") ? [`(${query.trim()})`] : all) {
    const typed = clause
      .replace(/^\((.*)\)$/, "$1")
      .toLowerCase()
      .split(" or ");
    const terms = typed.flatMap((one) => group.find(({ term }) => term.toLowerCase() === one)?.term ?? []);
    if (terms.length === typed.length) parts.chosen.push(...terms);
    else parts.rest.push(clause);
  }
  return parts;
}

/** @param {string} query @param {Filter[]} group @param {string} term */
function toggled(query, group, term) {
  const { chosen, rest } = split(query, group);
  const terms = chosen.includes(term) ? chosen.filter((other) => other !== term) : [...chosen, term];
  return [...rest, terms.length > 1 ? `(${terms.join(" or ")})` : terms.join("")].join(" ").trim();
}

/** @param {string} query @param {CardSet} set @param {(query: string) => void} write */
export function filters(query, set, write) {
  return Object.entries(groups(set)).map(([name, group]) => {
    const { chosen } = split(query, group);
    const chips = group.map(({ term, label }) => {
      const state = { "aria-pressed": chosen.includes(term), "data-key": term, title: term };
      return h(
        "button",
        { type: "button", class: "chip", ...state, onclick: () => write(toggled(query, group, term)) },
        label,
      );
    });
    return h(
      "div",
      { role: "group", "aria-label": name },
      h("span", { class: "eyebrow", "aria-hidden": true }, name),
      chips,
    );
  });
}
