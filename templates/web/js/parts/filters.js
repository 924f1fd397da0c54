// The buttons under a search box. The server reads the query, and says which are on and what each would write.

import { get, latest } from "../api.js";
import { capital, fill, h } from "../dom.js";
import { factionColour } from "./card.js";

/** A query that finds a faction's cards, ready for more terms. @param {string | null} faction @param {SetInfo} set */
export function factionQuery(faction, set) {
  const term = set.factions.find(({ name }) => name === faction)?.term;
  return term ? `${term} ` : "";
}

/** @param {string} group @param {string} value @param {SetInfo} set @returns {Child} */
function label(group, value, set) {
  if (group === "Faction") return [h("span", { class: "dot", "--colour": factionColour(value, set) }), value];
  if (group === "Tier") return [h("span", { class: `pip ${value}` }), capital(value)];
  return capital(group === "Kind" ? `${value}s` : value);
}

/**
 * @param {{ currentSet: () => SetInfo, read: () => string, write: (query: string) => void,
 *   failed: (faults: Finding[]) => void, left?: AbortSignal }} options `read` and `write` reach the search box
 */
export function filters({ currentSet, read, write, failed, left }) {
  const element = h("div", { class: "filters" });
  /** @type {(signal: AbortSignal) => Promise<Filters>} */
  const ask = (signal) => get("cards/filters", { q: read(), set: currentSet().name || null }, signal);
  let [clicks, drawn] = [Promise.resolve(), ""];

  /** Clicks wait for each other, so that each works on the query that the one before wrote. @param {string} term */
  function toggle(term) {
    const apply = async (/** @type {AbortSignal} */ signal) => {
      const buttons = (await ask(signal)).groups.flatMap((group) => group.buttons);
      write(buttons.find((button) => button.term === term)?.query ?? read());
    };
    clicks = clicks.then(() => latest(apply, failed, left)());
  }

  /** @param {FilterGroup} group */
  function drawGroup({ name, buttons }) {
    const chips = buttons.map(({ term, value }) =>
      h(
        "button",
        { type: "button", class: "chip", "data-key": term, title: term, onclick: () => toggle(term) },
        label(name, value, currentSet()),
      ),
    );
    const heading = h("span", { class: "eyebrow", "aria-hidden": true }, name);
    return h("div", { role: "group", "aria-label": name }, heading, chips);
  }

  /** @param {AbortSignal} signal */
  async function draw(signal) {
    const { groups } = await ask(signal);
    const buttons = groups.flatMap((group) => group.buttons);
    // The buttons stay in place while they can, since a click on one that is replaced would be lost.
    const terms = JSON.stringify([buttons.map(({ term }) => term), currentSet().factions]);
    if (terms !== drawn) fill(element, groups.map(drawGroup));
    drawn = terms;
    element.querySelectorAll("button").forEach((chip, at) => (chip.ariaPressed = String(buttons[at].is_on)));
  }

  return { element, update: latest(draw, failed, left) };
}
