// Setting up a position by clicking.

import { capital, fill, h } from "../dom.js";
import { face } from "../parts/card.js";
import { button, dialog, field, select } from "../parts/controls.js";
import { factionTerm } from "../parts/filters.js";
import { icon } from "../parts/icons.js";
import { cardSearch, tile } from "../parts/search.js";
import { asTable, build, newSeat, pieces, placed, places, remove, unseat } from "./position.js";
import { drawTable } from "./table.js";

/** @import { Placed, Position, Seat } from "./position.js" */

const NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"];
const STEPS = ["manage", "cycle", "repair", "move", "sell", "option"];

/** @returns {Position} */
export function emptyPosition() {
  return { seats: NAMES.slice(0, 2).map(newSeat), active: 0, step: "option" };
}

/** @param {string} label @param {number} value @param {(value: number) => void} changed */
function figureField(label, value, changed) {
  const input = h("input", { type: "number", min: 0, max: 99, value });
  input.addEventListener("input", () => input.value && input.checkValidity() && changed(input.valueAsNumber));
  return field(label, input);
}

/** @param {Position} position @param {CardSet} set @param {() => void} changed @param {() => void} done */
export function drawSetup(position, set, changed, done) {
  const { seats } = position;
  const seatChoices = seats.map(({ name }, seat) => [String(seat), name]);
  /** Makes a change to the position into a listener. @template {unknown[]} A @param {(...args: A) => unknown} change */
  const edit =
    (change) =>
    (/** @type {A} */ ...args) => {
      change(...args);
      changed();
    };

  /** @param {string} title @param {string} kind @param {Seat | null} seat whose faction to offer @param {(card: Card) => unknown} take @param {Child} [extra] */
  function pick(title, kind, seat, take, extra) {
    const faction = seat && pieces(seat)[0]?.card.faction;
    const asked = {
      q: `${faction ? `${factionTerm(faction)} ` : ""}${kind} `,
      sort: "relevance",
      reverse: false,
    };
    const choose = edit((/** @type {Card} */ card) => {
      picker.close();
      take(card);
    });
    const picker = dialog(
      title,
      [
        extra,
        cardSearch({
          set,
          asked,
          cell: (card) =>
            h(
              "li",
              {},
              tile(card, set, () => choose(card)),
            ),
        }),
      ],
      "wide picker",
    );
    picker.querySelector("input")?.setSelectionRange(asked.q.length, asked.q.length);
  }

  /** @param {number} base @param {string} place */
  function pickAttacker(base, place) {
    const others = seatChoices.filter(([seat]) => Number(seat) !== base);
    const owner = select(others, String(position.active));
    const take = (/** @type {Card} */ card) =>
      seats[Number(owner.value)].units.push(placed(card, base, place));
    pick(
      `An attacker in ${seats[base].name}'s base`,
      "kind:unit",
      others.length === 1 ? seats[Number(owner.value)] : null,
      take,
      others.length > 1 && field("Whose", owner),
    );
  }

  /** @param {Placed} piece @param {number} owner */
  function alter(piece, owner) {
    const form = h("div", { class: "stack" });
    const isUnit = seats[owner].units.includes(piece);
    const redraw = edit(() => fill(form, fields()));
    const then = (/** @type {() => unknown} */ act) => () => {
      box.close();
      act();
    };
    const fields = () => [
      figureField(
        "Energy left",
        piece.energy ?? piece.card.energy,
        edit((energy) => (piece.energy = energy)),
      ),
      !isUnit &&
        figureField(
          "Resources",
          piece.resources,
          edit((resources) => (piece.resources = resources)),
        ),
      isUnit && [
        field(
          "In the base of",
          select(
            seatChoices,
            String(piece.base),
            (base) => {
              Object.assign(piece, { base: Number(base), at: "left" });
              redraw();
            },
            { "data-key": "base" },
          ),
        ),
        field(
          "Place",
          select(
            places(seats[piece.base]).map((at) => [at, capital(at)]),
            piece.at,
            edit((at) => (piece.at = at)),
          ),
        ),
        field(
          "Banner for",
          select(
            [["", "Nobody"], ...seatChoices],
            String(piece.banner ?? ""),
            edit((seat) => (piece.banner = seat ? Number(seat) : null)),
          ),
        ),
      ],
      h(
        "div",
        { class: "row" },
        piece.attached.map((name, at) =>
          button(
            [`Detach ${name}`, icon("close")],
            () => {
              piece.attached.splice(at, 1);
              redraw();
            },
            { class: "chip" },
          ),
        ),
      ),
      h(
        "div",
        { class: "row" },
        button("Done", () => box.close(), { class: "button primary" }),
        button(
          "Attach a card",
          then(() =>
            pick("An attachment", "keyword:attach", seats[owner], (card) => piece.attached.push(card.name)),
          ),
        ),
        button("Remove", then(edit(() => remove(position, piece)))),
      ),
    ];
    fill(form, fields());
    const box = dialog(
      `${seats[owner].name}'s ${piece.card.name}`,
      h("div", { class: "profile small" }, face(piece.card.name, set), form),
    );
  }

  /** @param {number} seat @param {Space} space @param {string} row */
  function slot(seat, { place, building }, row) {
    const own = seats[seat];
    const add = (/** @type {string} */ what, /** @type {() => void} */ act) => {
      const label = `Add ${what} at ${place} in ${own.name}'s base`;
      return button([icon("plus"), what], act, { class: "slot", "aria-label": label, "data-key": label });
    };
    if (row === "attackers") return add("attacker", () => pickAttacker(seat, place));
    if (row === "defenders")
      return add("defender", () =>
        pick(`A defender for ${own.name}`, "kind:unit", own, (card) =>
          own.units.push(placed(card, seat, place)),
        ),
      );
    return (
      !building &&
      add("building", () =>
        pick(`A building for ${own.name}`, "kind:building", own, (card) =>
          build(position, seat, place, card),
        ),
      )
    );
  }

  /** @param {number} at */
  function tools(at) {
    const seat = seats[at];
    const name = h("input", {
      type: "text",
      value: seat.name,
      maxlength: 40,
      "aria-label": `Name of player ${at + 1}`,
      "data-key": `name ${at}`,
    });
    name.addEventListener("change", () => {
      seat.name = name.value.replace(/["“”]/g, "").trim() || seat.name;
      // The click or key that ended the edit must land before the table is drawn again.
      setTimeout(changed, 150);
    });
    const onDeck = () =>
      pick(`On deck for ${seat.name}`, "kind:unit", seat, (card) => seat.ondeck.push(card.name));
    return [
      name,
      button([icon("plus"), "on deck"], onDeck, {
        class: "slot",
        "aria-label": `Put a card on deck for ${seat.name}`,
        "data-key": `ondeck ${at}`,
      }),
      seat.ondeck.length > 0 &&
        button(
          [icon("minus"), "on deck"],
          edit(() => seat.ondeck.pop()),
          { class: "slot", "aria-label": `Take a card off deck for ${seat.name}` },
        ),
    ];
  }

  const { table, behind } = asTable(position);
  const piece = (/** @type {Piece} */ drawn) => {
    const found = behind.get(drawn);
    if (found) alter(found.piece, found.owner);
  };
  const unused = NAMES.find((name) => seats.every((seat) => seat.name !== name));
  const steps = [["", "Its start"], ...STEPS.map((step) => [step, `The ${step} step`])];
  const controls = h(
    "div",
    { class: "row" },
    field(
      "Turn of",
      select(
        seatChoices,
        String(position.active),
        edit((seat) => (position.active = Number(seat))),
        { "data-key": "active" },
      ),
    ),
    field(
      "From",
      select(
        steps,
        position.step,
        edit((step) => (position.step = step)),
        { "data-key": "step" },
      ),
    ),
    unused &&
      seats.length < NAMES.length &&
      button(
        "Add a player",
        edit(() => seats.push(newSeat(unused))),
        { "data-key": "seat" },
      ),
    seats.length > 2 &&
      button(
        `Remove ${seats.at(-1)?.name}`,
        edit(() => unseat(position)),
      ),
    button("Done: write the turn", done, { class: "button primary" }),
  );
  return [controls, drawTable(table, set, { piece, slot, tools })];
}
