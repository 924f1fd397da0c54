// The wargame's rout phase: its map, its armies and its score sheet.

import { capital, h, svg } from "../dom.js";

/** @type {Record<string, string>} */
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
/** The usual map signs for foot, horse and guns, in a counter of 36 by 24. @type {Record<string, string>} */
const SIGNS = {
  battalion: "M-18-12 18 12M18-12-18 12",
  company: "M-9-12 9 12M9-12-9 12",
  squadron: "M18-12-18 12",
  troop: "M9-12-9 12",
  battery: "M-2 0a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
};
/** @type {Record<string, string>} */
const TERMS = {
  morale: "Final morale",
  field: "In the field",
  slaughtered: "Enemies slaughtered",
  veterans: "Veterans and captives",
  honors: "Honors of War",
};
const [LONG_SIDE, MARGIN] = [720, 36];

const suitOf = (/** @type {Unit} */ unit) => SUITS[unit.suit.charAt(0).toUpperCase()] ?? "";

/** @param {Unit} unit */
function about({ state, guards, type, standing }) {
  return [state, guards && "guards", type, standing && "(standing)"].filter(Boolean).join(" ");
}

/** @param {string} type @param {boolean} isStanding */
function counter(type, isStanding) {
  return [
    isStanding && svg("rect", { class: "stand", x: -22, y: -16, width: 44, height: 32, rx: 5 }),
    svg("rect", { x: -18, y: -12, width: 36, height: 24, rx: 2 }),
    svg("path", { d: SIGNS[type] }),
  ];
}

/** @param {Battle} battle */
function map({ table, armies }) {
  const placed = armies.flatMap((army, side) =>
    army.units.flatMap((unit) => (unit.at && unit.pile === "field" ? [{ unit, side, ...unit.at }] : [])),
  );
  if (!table && !placed.length)
    return h("p", { class: "unmapped" }, "This log gives no table or positions, so there is no map.");
  const { width, height } = table ?? {
    width: Math.max(4, ...placed.map(({ x }) => x + 1)),
    height: Math.max(4, ...placed.map(({ y }) => y + 1)),
  };
  const scale = LONG_SIDE / Math.max(width, height, 1);
  const [across, down, step] = [width * scale, height * scale, Math.ceil(Math.max(width, height, 1) / 24)];
  const ticks = (/** @type {number} */ length) =>
    Array.from({ length: Math.floor(length / step) + 1 }, (_, at) => at * step);
  const grid = [
    ...ticks(width).map((x) => `M${x * scale} 0V${down}`),
    ...ticks(height).map((y) => `M0 ${down - y * scale}H${across}`),
  ];
  const even = (/** @type {number} */ _, /** @type {number} */ at) => at % 2 === 0;
  /** @type {Record<string, string>} */
  const edges = {
    north: `M0 0H${across}`,
    south: `M0 ${down}H${across}`,
    west: `M0 0V${down}`,
    east: `M${across} 0V${down}`,
  };
  const counters = placed.map(({ unit, side, x, y }) =>
    svg(
      "g",
      {
        class: `counter side-${side} ${unit.state}`,
        transform: `translate(${x * scale} ${down - y * scale})`,
      },
      svg("title", {}, `${unit.name}: ${about(unit)}, at ${x} ${y}`),
      counter(unit.type, unit.standing),
      svg("text", { y: side ? -18 : 27 }, `${suitOf(unit)} ${unit.name}${unit.guards ? " ★" : ""}`),
    ),
  );
  return svg(
    "svg",
    {
      class: "map",
      role: "img",
      "aria-label": "The map, with north at the top. The lists below give each unit's place.",
      viewBox: `${-MARGIN} ${-MARGIN / 2} ${across + 1.6 * MARGIN} ${down + 1.4 * MARGIN}`,
    },
    svg("rect", { class: "land", width: across, height: down }),
    svg("path", { class: "lattice", d: grid.join("") }),
    ticks(width)
      .filter(even)
      .map((x) => svg("text", { class: "tick", x: x * scale, y: down + 22 }, x)),
    ticks(height)
      .filter(even)
      .map((y) => svg("text", { class: "tick", x: -18, y: down - y * scale + 4 }, y)),
    armies.map(({ edge }, side) => edge && svg("path", { class: `edge side-${side}`, d: edges[edge] })),
    counters,
  );
}

/** What the map's signs mean. @param {Battle} battle */
function mapKey({ armies }) {
  const sign = (/** @type {string} */ words, /** @type {string} */ kind, type = "battalion") =>
    h(
      "li",
      {},
      svg(
        "svg",
        { viewBox: "-24 -18 48 36", "aria-hidden": true },
        svg("g", { class: `counter ${kind}` }, counter(type, kind.includes("standing"))),
      ),
      words,
    );
  return h(
    "ul",
    { class: "map-key", "aria-label": "Key to the map" },
    armies.map(({ name }, side) => sign(name, `side-${side} full`)),
    Object.keys(SIGNS).map((type) => sign(type, "side-0 full", type)),
    sign("demoralized", "side-0 demoralized"),
    sign("broken or static", "side-0 broken"),
    sign("standing", "side-0 full standing"),
    ["★ guards", "♠ ♥ ♦ ♣ its suit", "a thick edge is an army's home"].map((words) => h("li", {}, words)),
  );
}

/** @param {string} card such as `QD` or `joker` @param {Child} [aside] */
function playingCard(card, aside) {
  const suit = SUITS[card.slice(-1)];
  const kind = `playing-card ${/[HD]$/.test(card) ? "red" : ""} ${aside ? "in-play" : ""}`;
  return h("span", { class: kind }, suit ? card.slice(0, -1) + suit : capital(card), aside);
}

/** @param {Army} army @param {number} side */
function roster({ name, broken, hand, playing, units }, side) {
  const row = (/** @type {Unit} */ unit) => {
    const place = unit.pile === "field" && unit.at ? `at ${unit.at.x} ${unit.at.y}` : unit.pile;
    return h(
      "li",
      { class: unit.pile === "field" ? "" : "gone" },
      h("b", {}, `${suitOf(unit)} ${unit.name}`),
      h("span", {}, about(unit)),
      h("i", {}, place),
    );
  };
  const cards = [
    playing && playingCard(playing[0], h("small", {}, ` ${playing[1]} left`)),
    hand.map((card) => playingCard(card)),
  ];
  const head = h(
    "div",
    { class: "row" },
    h("h3", {}, name),
    h("span", { class: "quiet" }, broken ? "routing" : "pursuing"),
    h("span", { class: "held" }, cards),
  );
  return h("section", { class: `army side-${side}` }, head, h("ul", {}, units.map(row)));
}

/** @param {Battle} battle */
function scoreSheet({ armies, leader, grade }) {
  if (!grade) return null;
  const working = (/** @type {Term} */ { points, times, score }) =>
    h("td", {}, times > 1 && points > 0 && h("small", {}, `${points} × ${times} = `), score);
  const rows = armies[0].terms.map(({ name }, at) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, TERMS[name] ?? capital(name)),
      armies.map(({ terms }) => working(terms[at])),
    ),
  );
  return h(
    "table",
    { class: "sheet scores" },
    h("caption", {}, `If it ended here: ${leader ? `${leader}, ${grade}` : grade}`),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ["Score sheet", ...armies.map(({ name }) => name)].map((title) => h("th", { scope: "col" }, title)),
      ),
    ),
    h("tbody", {}, rows),
    h(
      "tfoot",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "row" }, "Score"),
        armies.map(({ score }) => h("td", {}, score)),
      ),
    ),
  );
}

/** @param {Battle} battle */
export function drawBattle(battle) {
  const scores = battle.armies.map(({ name, score }, side) => [
    h("span", { class: `dot side-${side}` }),
    `${name} ${score}`,
  ]);
  const caption = h(
    "div",
    { class: "caption" },
    h("h2", {}, `Phase: ${battle.phase}`),
    h("span", { class: "key" }, scores),
  );
  const drawn = map(battle);
  return {
    field: h("div", { class: "table felt" }, caption, drawn, drawn instanceof SVGElement && mapKey(battle)),
    sheets: h("div", { class: "armies" }, scoreSheet(battle), battle.armies.map(roster)),
  };
}
