// Beginning a game, and going back to one.

import { address, faultsOf, get, send } from "../api.js";
import { capital, fill, h } from "../dom.js";
import { housePanel } from "../judge/house.js";
import { PLAYER_NAMES } from "../judge/position.js";
import { button, field, iconButton, segments, select } from "../parts/controls.js";
import { findings } from "../parts/findings.js";
import { go } from "../route.js";
import { load, store } from "../storage.js";
import { heldSeats, holdSeats } from "./seats.js";

/**
 * `bot` is a kind of bot, or empty for a person. `deck` is empty for no list, or for the log's own.
 * @typedef {{ name: string, deck: string, bot: string, start: string }} SeatForm
 * @typedef {{ way: string, isOneScreen: boolean, seats: SeatForm[], house: Record<string, string> }} GameForm
 * @typedef {{ text: string, file?: string, line: number | null, players: string[] }} EarlierLog
 */

const WAYS = [
  ["bot", "Against a bot", "The cards are dealt, their text is run, and the bot answers at once."],
  ["people", "With people", "Two to six, on this screen or each on their own device."],
  ["beside", "Beside real cards", "Nothing is dealt. Tap what you did, and each action is ruled on."],
];

/** Opens the Play screen to go on from a line of a log. @param {EarlierLog} log */
export function playOnFrom(log) {
  store("play-from", log, "sessionStorage");
  go("/play?from=log");
}

/** The games that this browser has a seat in. @param {GameSummary[]} games */
function ownGames(games) {
  const rows = games.flatMap(({ id, players, file }) => {
    const held = heldSeats(id);
    const href = file ? address("/judge", { log: file }) : address("/play", { game: id, seat: held?.own });
    const link = h("a", { class: "button", href }, file ? "Open in the Judge" : "Resume");
    return held
      ? [
          h(
            "li",
            { class: "row" },
            h("b", {}, players.join(" v ")),
            h("span", { class: "quiet" }, file ? "finished" : "open"),
            link,
          ),
        ]
      : [];
  });
  return rows.length > 0 && [h("h2", { class: "ruled" }, "Your games"), h("ul", { class: "games" }, rows)];
}

/** @type {Page} */
export async function lobbyPage(about, params, left) {
  /** @type {[GameIndex, DeckIndex, Found]} */
  const [index, { decks: all }, starts] = await Promise.all([
    get("games", {}, left),
    get("decks", {}, left),
    get("cards", { q: "kind:building tier<=0", limit: 200 }, left),
  ]);
  const decks = all.filter(({ verdict }) => verdict !== "unreadable");
  const legal = decks.filter(({ verdict }) => verdict === "legal");
  /** @type {EarlierLog | null} */
  const earlier = params.has("from") ? load("play-from", "sessionStorage") : null;
  const key = `new-game:${about.folder}`;
  /** @type {GameForm | null} */
  const last = earlier ? null : load(key);
  /** @returns {SeatForm} */
  const newSeat = (/** @type {string} */ name, /** @type {number} */ at) => {
    const deck = earlier ? "" : ((legal[at % legal.length] ?? decks[0])?.file ?? "");
    return { name, deck, bot: at ? index.bots[0] : "", start: "" };
  };
  /** @type {GameForm} */
  const form = last ?? {
    way: "bot",
    isOneScreen: true,
    seats: (earlier?.players ?? PLAYER_NAMES.slice(0, 2)).map(newSeat),
    house: {},
  };
  form.seats.forEach((seat, at) => {
    if (seat.deck && !decks.some(({ file }) => file === seat.deck))
      Object.assign(seat, { deck: newSeat("", at).deck, start: "" });
  });

  const [settings, house, trouble] = [
    h("div", { class: "stack" }),
    h("div", { class: "house stack" }),
    h("div", { role: "alert" }),
  ];
  const change = (/** @type {() => unknown} */ edit) => {
    edit();
    draw();
  };
  const isBeside = () => form.way === "beside";
  const botOf = (/** @type {SeatForm} */ seat) => (form.way === "bot" ? seat.bot : "");
  const deckOf = (/** @type {SeatForm} */ seat) =>
    seat.deck || (earlier || isBeside() ? "" : (legal[0]?.file ?? ""));

  /** The starting buildings that a seat could choose among. @param {SeatForm} seat */
  function startsOf(seat) {
    const deck = decks.find(({ file }) => file === deckOf(seat));
    return earlier || deck?.set?.name
      ? []
      : starts.cards.filter(({ faction }) => !deck || faction === deck.faction);
  }

  /** @param {SeatForm} seat @param {number} at */
  function drawSeat(seat, at) {
    const name = h("input", { type: "text", value: seat.name, maxlength: 40, readonly: Boolean(earlier) });
    name.addEventListener("input", () => (seat.name = name.value));
    const none = earlier ? [["", "As in the log"]] : isBeside() ? [["", "No list"]] : [];
    const lists = decks.map(({ file, name, verdict }) => [
      file,
      `${name}${verdict === "legal" ? "" : " (illegal)"} · ${file}`,
    ]);
    const players = [["", "A person"], ...index.bots.map((bot) => [bot, `${capital(bot)} bot`])];
    const buildings = startsOf(seat).map(({ name }) => [name, name]);
    const usual = deckOf(seat) ? [["", "The best of its deck"]] : [];
    const setDeck = (/** @type {string} */ deck) => change(() => Object.assign(seat, { deck, start: "" }));
    return h(
      "div",
      { class: "seat row", role: "group", "aria-label": `Seat ${at + 1}` },
      field("Name", name),
      field("Deck", select([...none, ...lists], deckOf(seat), setDeck, { "data-key": `deck ${at}` })),
      usual.length + buildings.length > 2 * usual.length &&
        field(
          "Starts with",
          select([...usual, ...buildings], seat.start, (start) => (seat.start = start)),
        ),
      form.way === "bot" &&
        field(
          "Played by",
          select(players, seat.bot, (bot) => (seat.bot = bot)),
        ),
      !earlier &&
        form.seats.length > 2 &&
        iconButton("close", `Remove seat ${at + 1}`, () => change(() => form.seats.splice(at, 1))),
    );
  }

  function addSeat() {
    const name = PLAYER_NAMES.find((name) => form.seats.every((seat) => seat.name !== name)) ?? "";
    change(() => form.seats.push(newSeat(name, form.seats.length)));
  }

  function draw() {
    const way = (/** @type {string[]} */ [id, title, words]) =>
      button([h("b", {}, title), h("span", {}, words)], () => change(() => (form.way = id)), {
        class: "way",
        "aria-pressed": form.way === id,
        "data-key": id,
      });
    const devices = [
      ["one", "One screen"],
      ["own", "A device each"],
    ];
    fill(
      settings,
      h("div", { class: "ways" }, WAYS.map(way)),
      form.seats.map(drawSeat),
      h(
        "div",
        { class: "row" },
        !earlier &&
          form.seats.length < PLAYER_NAMES.length &&
          button("Add a seat", addSeat, { "data-key": "add" }),
        form.way === "people" &&
          segments("Devices", devices, form.isOneScreen ? "one" : "own", (it) =>
            change(() => (form.isOneScreen = it === "one")),
          ),
      ),
      form.way === "people" &&
        !form.isOneScreen &&
        !index.is_shared &&
        h(
          "p",
          { class: "notice" },
          "Other devices are let in only by ",
          h("code", {}, "rout serve --host"),
          ". Without it, the links work on this machine alone.",
        ),
    );
    const rules = about.house.map((rule) => ({ ...rule, value: form.house[rule.key] ?? rule.value }));
    const setRule = (/** @type {string} */ rule, /** @type {string | null} */ value) =>
      change(() => (value === null ? delete form.house[rule] : (form.house[rule] = value)));
    fill(house, housePanel(rules, about.house, setRule));
    const changes = Object.entries(form.house).map(([rule, value]) => `${rule} = ${value}`);
    fill(summary, ["House rules", ...changes].join(" · "));
  }

  async function begin() {
    start.disabled = true;
    store(key, earlier ? load(key) : form);
    const seats = form.seats.map((seat) => {
      const offered = startsOf(seat).map(({ name }) => name);
      const building = offered.includes(seat.start) ? seat.start : deckOf(seat) ? null : offered[0];
      return { name: seat.name, deck: deckOf(seat) || null, bot: botOf(seat) || false, start: building };
    });
    try {
      /** @type {NewGame} */
      const game = await send("games", {
        seats,
        house: form.house,
        beside: isBeside(),
        roll: true,
        log: earlier,
      });
      const tokens = game.seats.map(({ token, bot }) => (bot ? null : token));
      const own = tokens.find(Boolean) ?? game.seats[0].token;
      const isOneScreen = form.way === "bot" || (form.way === "people" && form.isOneScreen);
      holdSeats(game.id, { tokens, own, isOneScreen, isHost: true });
      go(address("/play", { game: game.id, seat: own, invite: form.way === "people" && !isOneScreen }));
    } catch (cause) {
      fill(trouble, findings(faultsOf(cause)));
      trouble.scrollIntoView({ block: "nearest" });
      start.disabled = false;
    }
  }

  const summary = h("summary");
  const start = button("Start the game", begin, { class: "button primary large" });
  draw();
  const title = earlier
    ? `Play on from ${earlier.line ? `line ${earlier.line}` : "the end"} of the log`
    : "Play";
  return h(
    "div",
    { class: "page lobby stack" },
    h("div", { class: "page-head" }, h("h1", {}, title), start),
    trouble,
    settings,
    !earlier && h("details", {}, summary, house),
    findings(index.warnings),
    ownGames(index.games),
  );
}
