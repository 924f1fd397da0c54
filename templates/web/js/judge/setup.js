// The controls for setting up a position by clicking.

import { capital, fill, h } from "../dom.js";
import { face } from "../parts/card.js";
import { button, dialog, field, select } from "../parts/controls.js";
import { factionQuery } from "../parts/filters.js";
import { icon } from "../parts/icons.js";
import { cardSearch, tile } from "../parts/search.js";
import { drawTable } from "../table/draw.js";
import { PLAYER_NAMES } from "./position.js";

/** @import { Change } from "./position.js" */

/**
 * `change` resolves with the changed position, or with null if the change was refused.
 * @typedef {{ now: PositionReply, set: SetInfo, change: (change: Change) => Promise<PositionReply | null> }} Setup
 */

const STEPS = [
  ["produce", "Its start"],
  ...["manage", "cycle", "repair", "move", "sell", "option"].map((step) => [step, `The ${step} step`]),
];

/** @param {Position} position */
const seatChoices = ({ players }) => players.map(({ name }, seat) => [String(seat), name]);

/** @param {string} label @param {[number, number]} range @param {number} value @param {(value: number) => void} changed */
function numberField(label, [min, max], value, changed) {
  const input = h("input", { type: "number", min, max, value });
  input.addEventListener("input", () => input.value && input.checkValidity() && changed(input.valueAsNumber));
  return field(label, input);
}

/**
 * Asks for a card, and changes the position with it.
 * @param {Setup} setup
 * @param {{ title: string, filter: string, seat: number | null, extra?: Child }} offer the seat's faction is offered
 * @param {(position: Position, name: string) => PositionEdit | void} use
 */
function pickCard({ now, set, change }, { title, filter, seat, extra }, use) {
  const faction = seat === null ? null : now.table.players[seat].faction;
  const asked = { q: `${factionQuery(faction, set)}${filter} `, sort: "relevance", reverse: false };
  const choose = async (/** @type {Card} */ card) => {
    picker.inert = true;
    await change((position) => use(position, card.name));
    picker.close();
  };
  const cell = (/** @type {Card} */ card) =>
    h(
      "li",
      {},
      tile(card, set, () => choose(card)),
    );
  const picker = dialog(title, [extra, cardSearch({ set, asked, cell })], "wide picker");
  picker.querySelector("input")?.setSelectionRange(asked.q.length, asked.q.length);
}

/** One of the position's cards, as the table has it. @param {PositionReply} now @param {number} index */
function drawnAs({ position, table, labels }, index) {
  const { name } = position.players[position.cards[index].owner];
  return table.players
    .flatMap(({ spaces }) =>
      spaces.flatMap(({ building, defenders, attackers }) => [building, ...defenders, ...attackers]),
    )
    .find((piece) => piece?.owner === name && piece.label === labels[index]);
}

/** The dialog that changes one card. @param {Setup} setup @param {number} index @param {Piece} piece */
function editCard(setup, index, piece) {
  const form = h("div", { class: "stack" });
  const update = (/** @type {(card: PlacedCard) => unknown} */ edit) =>
    setup.change((position) => void edit(position.cards[index]));
  const redraw = (/** @type {PositionReply | null} */ now) => now && fill(form, fields(now));

  /** @param {PositionReply} now */
  function unitFields({ position, table }) {
    const { base, space, banner } = position.cards[index];
    const places = table.players[base].spaces.map(({ place }, at) => [String(at), capital(place)]);
    const moveTo = (/** @type {string} */ seat) =>
      update((card) => Object.assign(card, { base: Number(seat), space: 0 })).then(redraw);
    const setBanner = (/** @type {string} */ seat) =>
      update((card) => (card.banner = seat ? Number(seat) : null));
    return [
      field("In the base of", select(seatChoices(position), String(base), moveTo, { "data-key": "base" })),
      field(
        "Place",
        select(places, String(space), (at) => update((card) => (card.space = Number(at)))),
      ),
      field(
        "Banner for",
        select([["", "Nobody"], ...seatChoices(position)], String(banner ?? ""), setBanner),
      ),
    ];
  }

  /** @param {PositionReply} now @returns {Child} */
  function fields(now) {
    const { energy, resources, attached, owner } = now.position.cards[index];
    // Attachments and other cards' text count, so a card at full energy follows them.
    const full = drawnAs(now, index)?.full_energy ?? piece.full_energy;
    const setEnergy = (/** @type {number} */ left) =>
      update((card) => (card.energy = left < full ? left : null));
    const detach = attached.map((name, at) =>
      button(
        [`Detach ${name}`, icon("close")],
        () => update((card) => card.attached.splice(at, 1)).then(redraw),
        { class: "chip" },
      ),
    );
    const attach = () => {
      box.close();
      const offer = { title: "An attachment", filter: "keyword:attach", seat: owner };
      pickCard(setup, offer, (position, name) => void position.cards[index].attached.push(name));
    };
    const remove = async () => {
      box.inert = true;
      await setup.change(() => ({ edit: "remove", card: index }));
      box.close();
    };
    return [
      numberField(`Energy left, of ${full}`, [1, full], Math.min(energy ?? full, full), setEnergy),
      piece.resources
        ? numberField("Resources", [0, 99], resources, (held) => update((card) => (card.resources = held)))
        : unitFields(now),
      h("div", { class: "row" }, detach),
      h(
        "div",
        { class: "row" },
        button("Done", () => box.close(), { class: "button primary" }),
        button("Attach a card", attach),
        button("Remove", remove),
      ),
    ];
  }

  redraw(setup.now);
  const box = dialog(
    `${piece.owner}'s ${piece.name}`,
    h("div", { class: "profile small" }, face(piece.name, setup.set), form),
  );
}

/** The button that adds a card to one row of a space. @param {Setup} setup @param {number} base @param {Space} drawn @param {string} row */
function addButton(setup, base, drawn, row) {
  const { position, table } = setup.now;
  const [space, player] = [table.players[base].spaces.indexOf(drawn), position.players[base].name];
  if (row === "building" && drawn.building) return null;
  const what = row.replace(/s$/, "");
  const place =
    (/** @type {() => number} */ owner) =>
    /** @returns {PositionEdit} */ (/** @type {Position} */ _, /** @type {string} */ name) => ({
      edit: "place",
      name,
      owner: owner(),
      base,
      space,
    });
  const addOwn = () => {
    const filter = row === "building" ? "kind:building" : "kind:unit";
    pickCard(
      setup,
      { title: `A ${what} for ${player}`, filter, seat: base },
      place(() => base),
    );
  };
  const addAttacker = () => {
    const others = seatChoices(position).filter(([seat]) => Number(seat) !== base);
    const owner = select(others, String(position.active));
    const offer = {
      title: `An attacker in ${player}'s base`,
      filter: "kind:unit",
      seat: others.length === 1 ? Number(owner.value) : null,
      extra: others.length > 1 && field("Whose", owner),
    };
    pickCard(
      setup,
      offer,
      place(() => Number(owner.value)),
    );
  };
  const label = `Add ${what} at ${drawn.place} in ${player}'s base`;
  const named = { class: "slot", "aria-label": label, "data-key": label };
  return button([icon("plus"), what], row === "attackers" ? addAttacker : addOwn, named);
}

/** A player's name, and the buttons for the cards on deck. @param {Setup} setup @param {number} seat */
function playerTools(setup, seat) {
  const { name, on_deck } = setup.now.position.players[seat];
  const input = h("input", {
    type: "text",
    value: name,
    maxlength: 40,
    "aria-label": `Name of player ${seat + 1}`,
    "data-key": `name ${seat}`,
  });
  const rename = () => setup.change(({ players }) => void (players[seat].name = input.value.trim()));
  // The click or key that ended the edit must land before the table is drawn again.
  input.addEventListener("change", () => setTimeout(rename, 150));
  const add = () =>
    pickCard(
      setup,
      { title: `On deck for ${name}`, filter: "kind:unit", seat },
      ({ players }, card) => void players[seat].on_deck.push(card),
    );
  const take = () => setup.change(({ players }) => void players[seat].on_deck.pop());
  return [
    input,
    button([icon("plus"), "on deck"], add, {
      class: "slot",
      "aria-label": `Put a card on deck for ${name}`,
      "data-key": `ondeck ${seat}`,
    }),
    on_deck.length > 0 &&
      button([icon("minus"), "on deck"], take, {
        class: "slot",
        "aria-label": `Take a card off deck for ${name}`,
      }),
  ];
}

/** @param {Setup} setup @param {() => void} done */
export function drawSetup(setup, done) {
  const { now, set, change } = setup;
  const { players, cards, active, step } = now.position;
  const piece = (/** @type {Piece} */ drawn) => {
    const isDrawn = (/** @type {PlacedCard} */ card, /** @type {number} */ at) =>
      players[card.owner].name === drawn.owner && now.labels[at] === drawn.label;
    editCard(setup, cards.findIndex(isDrawn), drawn);
  };
  const addPlayer = () =>
    change(({ players }) => {
      const name = PLAYER_NAMES.find((name) => players.every((player) => player.name !== name)) ?? "";
      players.push({ name, on_deck: [] });
    });
  const setActive = (/** @type {string} */ seat) =>
    change((position) => void (position.active = Number(seat)));
  const setStep = (/** @type {string} */ first) => change((position) => void (position.step = first));
  const controls = h(
    "div",
    { class: "row" },
    field("Turn of", select(seatChoices(now.position), String(active), setActive, { "data-key": "active" })),
    field("From", select(STEPS, step, setStep, { "data-key": "step" })),
    players.length < PLAYER_NAMES.length && button("Add a player", addPlayer, { "data-key": "seat" }),
    players.length > 2 &&
      button(`Remove ${players.at(-1)?.name}`, () => change(() => ({ edit: "remove_player" }))),
    button("Done: tap the action", done, { class: "button primary" }),
  );
  const table = drawTable(
    now.table,
    players.map(() => set),
    {
      editor: {
        piece,
        slot: (seat, space, row) => addButton(setup, seat, space, row),
        tools: (seat) => playerTools(setup, seat),
      },
    },
  );
  return [controls, table];
}
