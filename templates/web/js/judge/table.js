// The card game's table: bases, spaces, cards, dice and banners.

import { count, h, svg } from "../dom.js";
import { face, factionColour, showCard, thumb } from "../parts/card.js";

const SEAT_COLOURS = ["#c8552b", "#2f86b8", "#5f9440", "#8a62b8", "#b08a1e", "#b84a7c"];
/** Where a die's spots are, on a grid of three by three. */
const SPOTS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * The controls that setting up a position adds to the table.
 * @typedef {{ piece: (piece: Piece) => void, tools: (seat: number) => Child,
 *   slot: (seat: number, space: Space, row: "building" | "defenders" | "attackers") => Child }} TableEditor
 */

/** @param {[number, number]} range */
const between = ([least, most]) => (least === most ? String(least) : `${least}–${most}`);

/** @param {"energy" | "resources"} kind @param {[number, number]} range */
function die(kind, range) {
  const spots = range[0] === range[1] && SPOTS[range[0]]?.length ? SPOTS[range[0]] : null;
  const dots = spots?.map((spot) =>
    svg("circle", { cx: 3 + 3 * (spot % 3), cy: 3 + 3 * Math.floor(spot / 3), r: 1.15 }),
  );
  return h(
    "span",
    { class: `die ${kind}` },
    dots ? svg("svg", { viewBox: "0 0 12 12" }, dots) : between(range),
  );
}

/** @param {Piece} piece */
function describe({ owner, label, damage, speed, energy, full_energy, resources, banner, attachments, act }) {
  const parts = [
    `${owner}'s ${label}`,
    `energy ${energy} of ${full_energy}`,
    `damage ${damage}`,
    `speed ${speed}`,
  ];
  const more = [
    resources && `resources ${between(resources)}`,
    banner && `banner for ${banner}`,
    ...attachments.map((name) => `with ${name}`),
    act,
  ];
  return [...parts, ...more].filter(Boolean).join(", ");
}

/** How many cards wide and high the table is, from which the style sheet sizes them. @param {Table} table */
function extent({ players }) {
  const wide = (/** @type {Space} */ { building, defenders, attackers }) =>
    Math.max(building ? 1 : 0.6, defenders.length, attackers.length);
  const across = players.map(({ spaces }) => spaces.reduce((sum, space) => sum + wide(space), 0));
  const rows = players.map(
    ({ spaces }) =>
      1 + Number(spaces.some((it) => it.defenders.length)) + Number(spaces.some((it) => it.attackers.length)),
  );
  return { "--across": Math.max(1, ...across), "--down": rows.reduce((sum, own) => sum + own, 0) };
}

/** @param {Table} table @param {SetInfo} set @param {TableEditor} [editor] */
export function drawTable(table, set, editor) {
  const own = table.players.map(({ faction }) => factionColour(faction, set));
  // Players of one faction still need telling apart.
  const colours = new Set(own).size === own.length ? own : SEAT_COLOURS;
  const colourOf = (/** @type {string} */ name) =>
    colours[table.players.findIndex((player) => player.name === name)];

  /** @param {Piece} piece @param {string} key */
  function drawPiece(piece, key) {
    const { name, label, energy, resources, banner, act } = piece;
    const onclick = () => (editor ? editor.piece(piece) : showCard(name, set));
    const state = energy <= 0 ? "dying" : energy < piece.full_energy ? "hurt" : "";
    return h(
      "button",
      {
        type: "button",
        class: `piece ${state}`,
        title: describe(piece),
        "data-key": key,
        "--colour": colourOf(piece.owner),
        onclick,
      },
      h("span", { class: "unseen" }, describe(piece)),
      h(
        "span",
        { "aria-hidden": true },
        face(name, set),
        h(
          "span",
          { class: "dice" },
          resources && resources[1] > 0 && die("resources", resources),
          die("energy", [energy, energy]),
        ),
        banner && h("span", { class: "flag", "--colour": colourOf(banner) }, banner),
        act && h("span", { class: "tag" }, act),
        h("span", { class: "label" }, label),
        piece.attachments.map((attached) => h("span", { class: "label attached" }, `+ ${attached}`)),
      ),
    );
  }

  /** @param {Space} space @param {number} seat */
  function drawSpace(space, seat) {
    const { place, building } = space;
    const isBorder = !/^\d/.test(place);
    const row = (/** @type {"building" | "defenders" | "attackers"} */ name, /** @type {Piece[]} */ pieces) =>
      h(
        "div",
        { class: name },
        pieces.map((piece, at) => drawPiece(piece, `${seat} ${place} ${name} ${at}`)),
        editor?.slot(seat, space, name),
      );
    return h(
      "div",
      {
        class: isBorder ? "space border" : "space",
        role: "group",
        "aria-label": isBorder ? `${place} border` : `space ${place}`,
      },
      row("attackers", space.attackers),
      row("defenders", space.defenders),
      row("building", building ? [building] : []),
      h("span", { class: "place", "aria-hidden": true }, place, !isBorder && !building && " · gap"),
    );
  }

  /** @param {Player} player @param {number} seat */
  function drawBase(player, seat) {
    const { name, out, spaces } = player;
    const pile = (/** @type {string} */ title, /** @type {string[]} */ names) =>
      names.length > 0 &&
      h(
        "div",
        { class: "pile" },
        h("span", {}, title),
        names.map((card) => thumb(card, set)),
      );
    const counts = [`Resources ${between(player.resources)}`, `${count(player.hand, "card")} in hand`].map(
      (words) => h("span", {}, words, " "),
    );
    const tags = [table.active === name && "to play", table.clash === name && "clash here", out && "out"];
    const head = h(
      "div",
      { class: "base-head" },
      h("h3", {}, name),
      tags.map((tag) => tag && h("span", { class: "tag" }, tag)),
      editor ? editor.tools(seat) : !out && h("span", { class: "counts" }, counts),
      pile("On deck", player.on_deck),
      pile("In hand", player.known_in_hand),
    );
    const ground = h(
      "div",
      {
        class: "ground",
        "data-scrolls": true,
        tabindex: 0,
        role: "group",
        "aria-label": `${name}'s spaces`,
        "data-key": `ground ${seat}`,
      },
      spaces.map((space) => drawSpace(space, seat)),
    );
    const kinds = [
      "base",
      table.players.length === 2 && seat === 0 && "far",
      table.clash === name && "clash",
      out && "out",
    ];
    return h(
      "section",
      { class: kinds.filter(Boolean).join(" "), "aria-label": `${name}'s base`, "--colour": colourOf(name) },
      head,
      !out && ground,
    );
  }

  const turn = table.turn ? `Turn ${table.turn} · ${table.active} · ${table.step}` : "Before the first turn";
  const state = editor ? "Click + to place, or a card to change it" : (table.outcome ?? turn);
  const key = h(
    "span",
    { class: "key" },
    die("energy", [3, 3]),
    "energy left",
    die("resources", [2, 2]),
    "resources",
  );
  const caption = h(
    "div",
    { class: "caption" },
    h("h2", {}, state),
    table.one_of_several && h("span", {}, "one of several readings"),
    key,
  );
  return h(
    "div",
    { class: `table felt ${editor ? "setting" : ""}`, ...extent(table) },
    caption,
    table.players.map(drawBase),
  );
}
