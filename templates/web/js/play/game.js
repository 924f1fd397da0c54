// A game on the Play screen.

import { address, faultsOf, get, Refusal, send } from "../api.js";
import { capital, fill, h } from "../dom.js";
import { button, dialog, iconButton, tabs, toast } from "../parts/controls.js";
import { baseName, download } from "../parts/files.js";
import { findings, withCode } from "../parts/findings.js";
import { go, setTitle, updateAddress } from "../route.js";
import { excuses, refusal } from "../table/ruling.js";
import { touchTable } from "../table/touch.js";
import { connect } from "./connection.js";
import { invite } from "./invite.js";
import { heldSeats, holdSeats } from "./seats.js";

/** The log's lines. Those of a finished game lead to the Judge. @param {GameReply} game */
function drawLog({ log, file }) {
  const lines = log.split("\n").flatMap((text, at) => {
    const href = file && address("/judge", { log: file, line: at + 1 });
    return text.trim() && !text.startsWith("#|")
      ? [h("li", { value: at + 1 }, href ? h("a", { href }, text) : text)]
      : [];
  });
  return h("div", { class: "latest", tabindex: 0 }, h("ol", { class: "log-lines" }, lines));
}

/** @param {GameReply} game */
function drawRecent({ recent, flags }) {
  const told = recent.map(({ event, text }) => h("li", { class: event }, withCode(capital(text))));
  const flagged = flags.map((flag) => h("p", { class: "finding illegal" }, withCode(flag)));
  return h(
    "div",
    { class: "latest", tabindex: 0 },
    h("div", { class: "stack" }, flagged, h("ul", { class: "timeline" }, told)),
  );
}

/** @type {Page} */
export async function gamePage(_, params, left) {
  const id = params.get("game") ?? "";
  const own = params.get("seat") ?? heldSeats(id)?.own ?? "";
  /** @type {GameReply} */
  let game = await get(`games/${encodeURIComponent(id)}`, { seat: own }, left);
  const held = heldSeats(id) ?? { tokens: [], own };
  holdSeats(id, held);
  const isShared = Boolean(held.isOneScreen) && held.own === own && held.tokens.filter(Boolean).length > 1;
  /** On a shared screen, the seat whose hand has been uncovered. @type {number | null} */
  let uncovered = null;
  /** @type {Promise<unknown>} */
  let changingSeat = Promise.resolve();

  const table = touchTable(play);
  const [recent, log] = [h("div"), h("div")];
  const views = tabs("The game so far", [
    { id: "recent", name: "What happened", panel: recent },
    { id: "log", name: "Log", panel: log },
  ]);
  const side = h("aside", { class: "side", "aria-label": "The game so far" }, views.bar, recent, log);
  const element = h(
    "div",
    { class: "page game" },
    h("h1", { class: "unseen" }, "Play"),
    table.board,
    table.dock,
    side,
  );
  const server = connect(id, own, left, {
    seen,
    lost: (cause) =>
      fill(
        element,
        h(
          "div",
          { class: "empty" },
          findings(faultsOf(cause)),
          h("a", { class: "button", href: "/play" }, "New game"),
        ),
      ),
  });

  /** @param {string} line */
  async function play(line, stand = false) {
    try {
      await server.play(line, stand);
      await changingSeat;
    } catch (cause) {
      if (cause instanceof Refusal && cause.status === 409) {
        toast("The game had moved on, so that was not played.");
        return server.refresh().catch(() => {});
      }
      const isRuling = faultsOf(cause)[0].severity !== "error";
      const letStand = () => table.act(() => play(line, true));
      const choices = [
        button(game.is_beside && isRuling ? "Take it back" : "OK", () => table.tell(null), {
          class: "button primary",
        }),
        isRuling && game.is_beside && button("Let it stand", letStand),
        isRuling && excuses(game.menu, line, table.send),
      ];
      table.tell(refusal(faultsOf(cause), choices));
    }
  }

  /** @param {GameReply} next */
  function seen(next) {
    const token = isShared && next.asked && next.asked.seat !== next.seat && held.tokens[next.asked.seat];
    if (token) {
      changingSeat = server.sitAt(token).catch(() => {});
      return;
    }
    if (next.seat !== game.seat) uncovered = null;
    game = next;
    draw();
  }

  function inviteOthers() {
    const seats = held.tokens.flatMap((token, at) =>
      token && token !== own ? [{ name: game.table.players[at].name, token }] : [],
    );
    invite(id, game.is_beside ? [{ name: "Anyone at the table", token: own }] : seats);
  }

  async function close() {
    try {
      /** @type {ClosedGame} */
      const { file } = await send(`games/${id}`, {}, { method: "DELETE", params: { seat: own } });
      holdSeats(id, null);
      go("/play");
      toast(`The log is in ${file}.`);
    } catch (cause) {
      toast(faultsOf(cause)[0].message);
    }
  }

  const downloadLog = () => download(baseName(game.file ?? `game-${id}.rout`), game.log);

  function showMore() {
    const item = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
      button(label, () => (box.close(), act()));
    const canInvite = game.is_beside || held.tokens.filter(Boolean).length > 1;
    const box = dialog(
      "This game",
      h(
        "div",
        { class: "stack more" },
        item("What happened", () => dialog("What happened", drawRecent(game))),
        item("The log", () => dialog("The log", drawLog(game))),
        item("Download the log", downloadLog),
        canInvite && !game.is_over && item("Invite other devices", inviteOthers),
        item("Other games", () => go("/play")),
        game.menu.more.map(({ label, line }) => item(label, () => table.send(line ?? ""))),
        held.isHost && !game.is_over && item("Close the game unfinished", close),
      ),
    );
  }

  function draw() {
    const { seat, asked, is_over, file } = game;
    const name = game.table.players[seat ?? 0].name;
    const isCovered = isShared && !is_over && uncovered !== seat;
    const uncover = () => ((uncovered = seat), draw());
    const ending = is_over && [
      h("a", { class: "button primary", href: address("/judge", { log: file }) }, "Open in the Judge"),
      h("a", { class: "button", href: "/play" }, "New game"),
    ];
    const flags =
      game.flags.length > 0 &&
      iconButton("flag", `Let stand: ${game.flags.length}`, () => dialog("What happened", drawRecent(game)), {
        class: "button square flagged",
      });
    table.show(
      {
        ...game,
        near: game.is_beside || isShared ? null : seat,
        // The answers to a choice may be cards in hand, and so may the cards that were just drawn.
        menu: isCovered
          ? { ...game.menu, prompt: `Pass the screen to ${name}.`, answers: [], buttons: [], cards: {} }
          : game.menu,
        recent: isCovered ? [] : game.recent,
        cover: isCovered ? button(`I am ${name}`, uncover, { class: "button primary large" }) : undefined,
        buttons: ending,
        tools: [
          flags,
          iconButton("undo", "Undo", () => table.send("undo"), { disabled: !game.can_undo || isCovered }),
          iconButton("more", "More", showMore, { disabled: isCovered }),
        ],
      },
      true,
    );
    fill(recent, !isCovered && drawRecent(game));
    fill(log, !isCovered && drawLog(game));
    setTitle(!game.is_beside && asked?.seat === seat ? "Your move" : "Play");
  }

  views.choose("recent");
  if (isShared)
    table.show({
      ...game,
      menu: { ...game.menu, trays: [], answers: [], buttons: [], cards: {} },
      recent: [],
    });
  else draw();
  if (params.has("invite")) {
    updateAddress({ invite: null });
    inviteOthers();
  }
  return element;
}
