// The card game's table: bases, spaces, cards, dice and banners.

import { count, h, svg } from "../dom.js";
import { face, factionColour, thumb } from "../parts/card.js";

const SEAT_COLOURS = ["#c8552b", "#2f86b8", "#5f9440", "#8a62b8", "#b08a1e", "#b84a7c"];
/** Where a die's spots are, on a grid of three by three. */
const SPOTS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * The controls that setting up a position adds to the table.
 * @typedef {{ piece: (piece: Piece) => void, tools: (seat: number) => Child,
 *   slot: (seat: number, space: Space, row: "building" | "defenders" | "attackers") => Child }} TableEditor
 */

/**
 * What playing by touch adds: where a touch goes, and how each card and space is marked.
 * @typedef {{ touch: (card: { key: string, name: string, seat: number } | null, space: string) => void,
 *   markOf: (key: string) => { kind: string, tag: string | null } }} TablePlayer
 */

/** A card's or a space's key in the server's menu. @param {"card" | "space"} kind @param {number} seat @param {string} name */
export const keyOf = (kind, seat, name) => `${kind} ${seat} ${name}`;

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
function describe(piece) {
  const { owner, label, damage, speed, energy, full_energy, resources, banner, attachments, act } = piece;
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
    ...piece.counters.map((counters) => `counters ${counters}`),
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

/**
 * @param {Table} table @param {SetInfo[]} sets by seat
 * @param {{ editor?: TableEditor, player?: TablePlayer, near?: number | null }} how `near` is the seat that is drawn last
 */
export function drawTable(table, sets, { editor, player: toucher, near }) {
  const own = table.players.map(({ faction }, seat) => factionColour(faction, sets[seat]));
  const seatOf = (/** @type {string} */ name) => table.players.findIndex((player) => player.name === name);
  const seats = table.players.map((_, at, all) => (at + (near ?? -1) + 1) % all.length);
  // Players of one faction still need telling apart.
  const colours = new Set(own).size === own.length ? own : SEAT_COLOURS;
  const colourOf = (/** @type {string} */ name) => colours[seatOf(name)];

  /** @param {Piece} piece @param {string} space */
  function drawPiece(piece, space) {
    const { name, label, energy, resources, banner } = piece;
    const seat = seatOf(piece.owner);
    const key = keyOf("card", seat, label);
    const { kind, tag } = toucher?.markOf(key) ?? { kind: "", tag: null };
    const act = tag ?? piece.act;
    const onclick = (/** @type {Event} */ event) => {
      event.stopPropagation();
      editor?.piece(piece);
      toucher?.touch({ key, name, seat }, space);
    };
    const state = energy <= 0 ? "dying" : energy < piece.full_energy ? "hurt" : "";
    return h(
      "button",
      {
        type: "button",
        class: `piece ${state} ${kind}`,
        title: describe(piece),
        "data-key": key,
        "--colour": colourOf(piece.owner),
        onclick,
      },
      h("span", { class: "unseen" }, describe(piece)),
      h(
        "span",
        { "aria-hidden": true },
        face(name, sets[seat]),
        h(
          "span",
          { class: "dice" },
          resources && resources[1] > 0 && die("resources", resources),
          die("energy", [energy, energy]),
        ),
        banner && h("span", { class: "flag", "--colour": colourOf(banner) }, banner),
        act && h("span", { class: "tag" }, act),
        h("span", { class: "label" }, label),
        piece.counters.map((counters) => h("span", { class: "label attached" }, `● ${counters}`)),
        piece.attachments.map((attached) => h("span", { class: "label attached" }, `+ ${attached}`)),
      ),
    );
  }

  /** @param {Space} space @param {number} seat */
  function drawSpace(space, seat) {
    const { place, building } = space;
    const key = keyOf("space", seat, place);
    const isBorder = !/^\d/.test(place);
    const row = (/** @type {"building" | "defenders" | "attackers"} */ name, /** @type {Piece[]} */ pieces) =>
      h(
        "div",
        { class: name },
        pieces.map((piece) => drawPiece(piece, key)),
        editor?.slot(seat, space, name),
      );
    return h(
      "div",
      {
        class: `space ${isBorder ? "border" : ""} ${toucher?.markOf(key).kind ?? ""}`,
        onclick: () => toucher?.touch(null, key),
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
        names.map((card) => thumb(card, sets[seat])),
      );
    const counts = [`Resources ${between(player.resources)}`, `${count(player.hand, "card")} in hand`].map(
      (words) => h("span", {}, words, " "),
    );
    const tags = [
      !table.outcome && table.active === name && "to play",
      table.clash === name && "clash here",
      out && "out",
    ];
    const head = h(
      "div",
      { class: "base-head" },
      h("h3", {}, name),
      tags.map((tag) => tag && h("span", { class: "tag" }, tag)),
      editor ? editor.tools(seat) : !out && h("span", { class: "counts" }, counts),
      seat !== near && pile("On deck", player.on_deck),
      seat !== near && table.line > 0 && pile("In hand", player.known_in_hand),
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
      (typeof near === "number" ? seat !== near : seats.length === 2 && seat === 0) && "far",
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
    seats.map((seat) => drawBase(table.players[seat], seat)),
  );
}
