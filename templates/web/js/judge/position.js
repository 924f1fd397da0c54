// A position that is set up by clicking, and the lines of a log that say it. Whether it is legal is the judge's business.

/**
 * `energy` is null while it is full. `at` is a unit's place and `base` the seat of the base that it is in.
 * @typedef {{ card: Card, energy: number | null, resources: number, attached: string[],
 *   at: string, base: number, banner: number | null }} Placed
 * @typedef {{ name: string, row: (Placed | null)[], units: Placed[], ondeck: string[] }} Seat
 * @typedef {{ seats: Seat[], active: number, step: string }} Position
 */

/** @param {string} name @returns {Seat} */
export function newSeat(name) {
  return { name, row: [], units: [], ondeck: [] };
}

/** @param {Card} card @param {number} base @returns {Placed} */
export function placed(card, base, at = "left") {
  return { card, energy: null, resources: 0, attached: [], at, base, banner: null };
}

const quoted = (/** @type {string} */ name, /** @type {RegExp} */ plain) =>
  plain.test(name) ? name : `"${name}"`;
const player = (/** @type {Seat} */ { name }) => quoted(name, /^[\p{L}\d_-]+$/u);
const card = (/** @type {string} */ name) => quoted(name, /^(?!(left|right)$)\p{L}[\p{L} '-]*$/iu);

/** Its buildings, and then its units, as the lines have them. @param {Seat} seat */
export function pieces({ row, units }) {
  return [...row.flatMap((building) => building ?? []), ...units];
}

/** `#2`, if the seat has several of this card. @param {Placed} piece @param {Seat} seat */
export function numberOf(piece, seat) {
  const like = pieces(seat).filter((other) => other.card.name === piece.card.name);
  return like.length > 1 ? `#${like.indexOf(piece) + 1}` : "";
}

/** @param {Position} position */
export function write({ seats, active, step }) {
  const energy = (/** @type {Placed} */ piece) => (piece.energy === null ? "" : ` energy ${piece.energy}`);
  const linesOf = (/** @type {Seat} */ seat, /** @type {number} */ own) => [
    ...seat.row.map((it) =>
      it ? `building ${card(it.card.name)} resources ${it.resources}${energy(it)}` : "gap",
    ),
    ...seat.units.map((it) => {
      const base = it.base === own ? "" : ` in ${player(seats[it.base])}`;
      const banner = it.banner === null ? "" : ` banner ${player(seats[it.banner])}`;
      return `unit ${card(it.card.name)}${base} at ${it.at}${energy(it)}${banner}`;
    }),
    ...pieces(seat).flatMap((it) =>
      it.attached.map((name) => `attached ${card(name)} on ${card(it.card.name)}${numberOf(it, seat)}`),
    ),
    ...(seat.ondeck.length ? [`ondeck ${seat.ondeck.map(card).join(", ")}`] : []),
  ];
  return [
    ...seats.map((seat) => `player ${player(seat)}`),
    ...seats.flatMap((seat, own) => [
      "",
      `position ${player(seat)}`,
      ...linesOf(seat, own).map((line) => `  ${line}`),
    ]),
    "",
    `turn ${player(seats[active])}${step && ` from ${step}`}`,
  ].join("\n");
}

/** Puts a building at a place. On a border the row grows, and units keep to their buildings. @param {Position} position @param {number} seat @param {string} place @param {Card} building */
export function build(position, seat, place, building) {
  const { row } = position.seats[seat];
  const piece = placed(building, seat);
  if (place === "right") row.push(piece);
  else if (place !== "left") row[Number(place) - 1] = piece;
  else {
    row.unshift(piece);
    renumber(position, seat, 1);
  }
}

/** A building leaves a gap, unless it was at an end. @param {Position} position @param {Placed} piece */
export function remove(position, piece) {
  position.seats.forEach((seat, own) => {
    seat.units = seat.units.filter((unit) => unit !== piece);
    seat.row = seat.row.map((building) => (building === piece ? null : building));
    const first = Math.max(0, seat.row.findIndex(Boolean));
    seat.row = seat.row.slice(first, seat.row.findLastIndex(Boolean) + 1);
    renumber(position, own, -first);
  });
}

/** @param {Position} position @param {number} base @param {number} by */
function renumber({ seats }, base, by) {
  for (const unit of seats.flatMap(({ units }) => units)) {
    if (unit.base !== base || !/^\d/.test(unit.at)) continue;
    const at = Number(unit.at) + by;
    unit.at = at < 1 ? "left" : at > seats[base].row.length ? "right" : String(at);
  }
}

/** Takes the last player away, with all that points at them. @param {Position} position */
export function unseat(position) {
  const gone = position.seats.length - 1;
  position.seats.pop();
  if (position.active === gone) position.active = 0;
  for (const seat of position.seats) {
    seat.units = seat.units.filter(({ base }) => base !== gone);
    for (const unit of seat.units) if (unit.banner === gone) unit.banner = null;
  }
}

/** @param {Seat} seat */
export function places({ row }) {
  return ["left", ...row.map((_, at) => String(at + 1)), "right"];
}

/** The position in the form that the table draws, and what each drawn piece stands for. @param {Position} position */
export function asTable({ seats, active }) {
  /** @type {Map<Piece, { piece: Placed, owner: number }>} */
  const behind = new Map();
  const draw = (/** @type {Placed} */ piece, /** @type {number} */ owner) => {
    const { name, damage, speed, energy } = piece.card;
    /** @type {Piece} */
    const drawn = {
      ...{
        name,
        damage,
        speed,
        label: name + numberOf(piece, seats[owner]),
        owner: seats[owner].name,
        act: null,
      },
      ...{ energy: piece.energy ?? energy, full_energy: energy, attachments: piece.attached },
      resources: seats[owner].row.includes(piece) ? [piece.resources, piece.resources] : null,
      banner: piece.banner === null ? null : seats[piece.banner].name,
    };
    behind.set(drawn, { piece, owner });
    return drawn;
  };
  const players = seats.map((seat, base) => {
    const spaces = places(seat).map((place) => {
      const building = seat.row[Number(place) - 1];
      const of = (/** @type {boolean} */ isOwn) =>
        seats.flatMap(({ units }, owner) =>
          units
            .filter((unit) => unit.base === base && unit.at === place && isOwn === (owner === base))
            .map((unit) => draw(unit, owner)),
        );
      return {
        place,
        building: building ? draw(building, base) : null,
        defenders: of(true),
        attackers: of(false),
      };
    });
    /** @type {Player} */
    const player = {
      name: seat.name,
      faction: pieces(seat)[0]?.card.faction ?? null,
      out: false,
      resources: [0, 0],
      hand: 0,
      known_in_hand: [],
      deck: 0,
      on_deck: seat.ondeck,
      spaces,
    };
    return player;
  });
  /** @type {Table} */
  const table = {
    turn: 0,
    active: seats[active].name,
    step: "",
    clash: null,
    outcome: null,
    one_of_several: false,
    players,
  };
  return { table, behind };
}
