// Shares of games, and a chart of effects with their intervals.

import { h } from "../dom.js";

/** @param {number | null} share */
export const percent = (share) => (share === null ? "–" : `${Math.round(share * 100)}%`);

/** @param {Rate} rate */
export const interval = ({ low, high }) => `95% interval ${percent(low)} to ${percent(high)}`;

/** A difference of shares, in percentage points. @param {number} difference */
const points = (difference) => `${difference < 0 ? "−" : "+"}${Math.abs(difference * 100).toFixed(1)}`;

/** `tone` colours an effect that is beyond doubt. @typedef {{ label: Child, remark?: Child, effect: number, low: number, high: number, tone?: "above" | "below" | null }} EffectRow */

/** @param {string} subject @param {EffectRow[]} rows */
export function effectsChart(subject, rows) {
  const widest = Math.max(0, ...rows.flatMap(({ low, high }) => [-low, high]));
  const reach = Math.floor(widest * 20) / 20 + 0.05;
  const place = (/** @type {number} */ value) => 0.5 + value / reach / 2;
  const axis = [-reach, 0, reach].map((value) =>
    h("span", {}, points(value).replace(/\.0$/, "").replace("+0", "0")),
  );
  const row = (/** @type {EffectRow} */ { label, remark, effect, low, high, tone }) => {
    const range = `${points(low)} to ${points(high)}`;
    const places = { "--low": place(low), "--at": place(effect), "--high": place(high) };
    return h(
      "tr",
      { class: tone },
      h("th", { scope: "row" }, label, remark && h("small", {}, remark)),
      h("td", { class: "points" }, points(effect)),
      h("td", {}, h("div", { class: "interval", role: "img", "aria-label": range, title: range, ...places })),
    );
  };
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, subject),
    h("th", { scope: "col", class: "points" }, "Points"),
    h("th", { scope: "col" }, h("div", { class: "axis" }, axis)),
  );
  return h("table", { class: "sheet effects" }, h("thead", {}, head), h("tbody", {}, rows.map(row)));
}

/** @param {Stalls} stalls @returns {string[]} */
export function stallReasons({ empty_decks, missing_grant, piled_up_resources, standoff }) {
  const causes = /** @type {[number, string][]} */ ([
    [empty_decks, "a player's unit deck was empty"],
    [missing_grant, "a player lacked the grant for every unit left"],
    [piled_up_resources, "a player's resources had piled up unspent"],
    [standoff, "every player still had armed units"],
  ]);
  const occurred = causes.filter(([games]) => games > 0).sort(([one], [other]) => other - one);
  return occurred.map(
    ([games, cause]) => `In ${games.toLocaleString("en")} of the unfinished games, ${cause}.`,
  );
}
