// The curve and the tech tree.

import { capital, count, h } from "../dom.js";
import { thumb, tierPip } from "../parts/card.js";

/** @param {Bar[]} bars */
export function curve(bars) {
  const most = Math.max(1, ...bars.map(({ units, buildings }) => units + buildings));
  const column = (/** @type {Bar} */ { label, units, buildings }) =>
    h(
      "div",
      {
        role: "img",
        "aria-label": `Cost ${label}: ${count(units, "unit")}, ${count(buildings, "building")}`,
      },
      h("small", {}, units + buildings || ""),
      h("i", { class: "buildings", "--share": buildings / most }),
      h("i", { class: "units", "--share": units / most }),
      h("b", {}, label),
    );
  const key = h(
    "span",
    { class: "key" },
    h("i", { class: "units" }),
    "units",
    h("i", { class: "buildings" }),
    "buildings",
  );
  const caption = h("figcaption", {}, h("span", { class: "eyebrow" }, "Cost curve"), key);
  return h("figure", { class: "curve" }, caption, h("div", { class: "columns" }, bars.map(column)));
}

/** @param {string} label @param {Child} value @param {string} [aside] */
export function figure(label, value, aside) {
  return h("div", {}, h("dt", { class: "eyebrow" }, label), h("dd", {}, h("b", {}, value), aside));
}

/** @param {Study} study @param {Stats} stats */
function tree({ listing, set }, { tree: branches }) {
  const cards = (/** @type {Copies[]} */ copies) =>
    h(
      "div",
      { class: "thumbs" },
      copies.map(({ name, count }) => thumb(name, set, h("span", { class: "copies" }, count))),
    );
  /** A tier hangs under the tier of the last card on the way to it. @param {Branch} branch */
  const parent = ({ route }) => {
    const last = listing.find(({ name }) => name === route?.buy.at(-1))?.card;
    return branches.find(({ tier }) => tier === last?.tier);
  };
  const under = (/** @type {Branch | undefined} */ above) =>
    branches.filter((branch, at) => {
      const own = parent(branch);
      return (own && branches.indexOf(own) < at ? own : undefined) === above;
    });
  /** @param {Branch} branch @returns {HTMLElement} */
  function node(branch) {
    const { tier, route, unlocks, granted_by } = branch;
    const way = !route
      ? "Nothing in this deck opens it."
      : route.buy.length
        ? `${[route.start, ...route.buy].join(" → ")}, for ${count(route.cost, "resource")}`
        : `Open from the start, with ${route.start}`;
    const below = under(branch).map(node);
    const head = h("div", { class: "node-head" }, tierPip(tier), h("h3", {}, capital(tier)), h("p", {}, way));
    const part = (/** @type {string} */ title, /** @type {Copies[]} */ copies) =>
      copies.length > 0 && h("div", {}, h("p", { class: "eyebrow" }, title), cards(copies));
    const body = h("div", { class: "node-body" }, part("Granted by", granted_by), part("Unlocks", unlocks));
    return h(
      "li",
      {},
      h("div", { class: route ? "node" : "node closed" }, head, body),
      below.length > 0 && h("ul", {}, below),
    );
  }
  return h("ul", { class: "tree" }, under(undefined).map(node));
}

/** @param {Study | null} study */
export function treePanel(study) {
  const stats = study?.stats;
  if (!study || !stats)
    return h("p", { class: "dropzone" }, "The tech tree is drawn once every name in the list is a card's.");
  if (!stats.tree.length)
    return h("p", { class: "dropzone" }, "Add some cards, and what unlocks what is drawn here.");
  const weak = stats.weak_points.map(({ name, always, early }) => {
    const losses = [
      always.length > 0 && `closes ${always.join(", ")}`,
      early.length > 0 && `may close ${early.join(", ")} if it comes early`,
    ];
    return h(
      "p",
      { class: "notice" },
      `There is one ${name}, and its loss ${losses.filter(Boolean).join(", and ")}.`,
    );
  });
  const figures = h(
    "dl",
    { class: "figures" },
    figure("Mean unit cost", stats.mean_unit_cost?.toFixed(1) ?? "–"),
    figure("Mean building cost", stats.mean_building_cost?.toFixed(1) ?? "–"),
    figure("With all in play", stats.upkeep.produced, ` produced, ${stats.upkeep.owed} owed`),
  );
  return [figures, weak, h("h2", { class: "unseen" }, "Tech tree"), tree(study, stats)];
}
