// The table that is played by touch: a card, then what it does, then its target. Play and the Judge share it.
// Every offer and its line come from the server's menu, so nothing here knows a rule.

import { capital, fill, h } from "../dom.js";
import { face, showCard } from "../parts/card.js";
import { button, checkbox, iconButton } from "../parts/controls.js";
import { withCode } from "../parts/findings.js";
import { changeByHand } from "./by-hand.js";
import { drawTable } from "./draw.js";
import { bringIntoSight, changedSpaces } from "./follow.js";
import { drawItems, firstPicks, lineOf, pickedCount, pickLabel, step } from "./selection.js";

/** @import { Picks } from "./selection.js" */

/**
 * `sets` is by seat. `near` is the seat that is drawn nearest, and `cover` takes the place of the trays.
 * @typedef {{ table: Table, menu: Menu, recent: Happening[], sets: SetInfo[], near?: number | null,
 *   cover?: Child, buttons?: Child, tools?: Child }} Shown
 * @typedef {{ key: string, name: string, seat: number }} Touched
 * @typedef {{ selection: CardSelection, picks: Picks, lead: string }} Selecting
 */

/** The happenings that the table itself shows well enough. */
const MINOR = ["produce", "manage", "pay", "gain", "draw", "text", "claim", "resolve", "choose", "turn"];

/** @param {(line: string) => Promise<unknown>} take sends a line, and resolves once its outcome is shown */
export function touchTable(take) {
  const [board, dock] = [
    h("div", { class: "board" }),
    h("section", { class: "dock", "aria-label": "Your move" }),
  ];
  /** @type {Shown} */
  let shown;
  /** How far the next action has been touched. @type {{ card?: Touched, offer?: Offer, selecting?: Selecting }} */
  let touched = {};
  /** @type {Child} */
  let notice = null;
  /** @type {string[]} */
  let changed = [];
  let [isBusy, hasJustSent, namesPayers] = [false, false, false];

  /** @param {typeof touched} next */
  function go(next) {
    [touched, notice] = [next, null];
    draw();
    bringIntoSight([...board.querySelectorAll(".target")], false);
  }

  /** @param {string} line @param {number | null} payment */
  function send(line, payment = null) {
    return payment !== null && namesPayers ? select(payment, line, null) : act(() => take(line));
  }

  /** Does one thing at a time, and takes no touch until its outcome is shown. @param {() => Promise<unknown>} work */
  async function act(work) {
    if (isBusy) return;
    [isBusy, hasJustSent] = [true, true];
    dock.setAttribute("aria-busy", "true");
    [touched, notice] = [{}, null];
    try {
      await work();
    } finally {
      isBusy = false;
      dock.removeAttribute("aria-busy");
      draw();
      bringIntoSight([...board.querySelectorAll(".changed")], true);
    }
  }

  /** @param {number} at @param {string} lead @param {string | null} key */
  function select(at, lead, key) {
    const selection = shown.menu.selections[at];
    go({ selecting: { selection, picks: firstPicks(selection, key), lead } });
  }

  /** @param {Offer} offer */
  function choose(offer) {
    if (offer.line !== null) send(offer.line, offer.payment);
    else if (offer.selection !== null) select(offer.selection, "", touched.card?.key ?? null);
    else go({ card: touched.card, offer });
  }

  const offersOf = (/** @type {string | undefined} */ key) => shown.menu.cards[key ?? ""] ?? [];
  /** The offer whose targets a touch on the table would mean. */
  const aimed = () => touched.offer ?? offersOf(touched.card?.key).find((offer) => offer.is_direct);
  const targets = () => aimed()?.targets ?? (touched.selecting ? [] : shown.menu.answers);
  const itemOf = (/** @type {string} */ key) =>
    touched.selecting?.selection.items.find((item) => item.key === key);

  /** @param {SelectionItem} item */
  function pick(item) {
    if (touched.selecting) step(touched.selecting.selection, touched.selecting.picks, item);
    draw();
  }

  /** @param {Touched | null} card @param {string} [space] the space that was touched, or that the card is in */
  function touch(card, space) {
    const target = targets().find(({ key }) => key !== null && (key === card?.key || key === space));
    const item = card && itemOf(card.key);
    if (target) send(target.line, aimed()?.payment);
    else if (item) pick(item);
    else go(card && card.key !== touched.card?.key ? { card } : {});
  }

  /** @param {string} key */
  function markOf(key) {
    const [target, item] = [targets().find((it) => it.key === key), itemOf(key)];
    const tag =
      item && touched.selecting && pickLabel(touched.selecting.selection, touched.selecting.picks, item);
    const isReady =
      !touched.selecting && !touched.offer && offersOf(key).some((it) => it.is_direct && it.is_allowed);
    const kinds = [
      target && (target.is_allowed ? "target" : "barred"),
      (tag || key === touched.card?.key) && "chosen",
      isReady && "ready",
      changed.includes(key) && "changed",
    ];
    return { kind: kinds.filter(Boolean).join(" "), tag: tag || null };
  }

  /** @param {Offer} offer @param {string} kind */
  const offerButton = (offer, kind = "") =>
    button(
      [offer.label, !offer.is_allowed && h("span", { class: "unseen" }, " (not allowed)")],
      () => choose(offer),
      {
        class: `button ${offer.is_allowed ? kind : "barred"}`,
        "data-key": `offer ${offer.label}`,
      },
    );

  /** @param {Target[]} all @param {number | null} payment */
  function targetChips(all, payment) {
    const chip = (/** @type {Target} */ { label, line, is_allowed }) =>
      button(
        [capital(label), !is_allowed && h("span", { class: "unseen" }, " (not allowed)")],
        () => send(line, payment),
        {
          class: `chip ${is_allowed ? "target" : "barred"}`,
        },
      );
    const sorted = all.toSorted((a, b) => Number(b.is_allowed) - Number(a.is_allowed));
    return all.length > 0 && h("div", { class: "row choices" }, sorted.map(chip));
  }

  /** @param {Offer[]} offers */
  const payerSwitch = (offers) =>
    offers.some(({ payment }) => payment !== null) &&
    checkbox("Choose the buildings", namesPayers, (isOn) => (namesPayers = isOn), { role: "switch" });

  /** @param {Touched} card */
  function drawCard({ key, name, seat }) {
    const { menu, sets } = shown;
    const offers = offersOf(key).toSorted((a, b) => Number(b.is_allowed) - Number(a.is_allowed));
    const [facts, direct] = [menu.facts[key], aimed()];
    const byHand = facts && button("By hand…", () => changeByHand(name, menu.grounds, facts, send));
    const actions = touched.offer
      ? [targetChips(touched.offer.targets, touched.offer.payment), payerSwitch([touched.offer])]
      : [
          direct &&
            targetChips(
              direct.targets.filter((it) => it.is_allowed),
              direct.payment,
            ),
          h(
            "div",
            { class: "row choices" },
            offers.map((offer) => offerButton(offer)),
            byHand,
            payerSwitch(offers),
          ),
        ];
    const read = { class: "thumb", "aria-label": `Read ${name}` };
    return h(
      "div",
      { class: "touched" },
      button(face(name, sets[seat]), () => showCard(name, sets[seat]), read),
      h(
        "div",
        { class: "stack" },
        h("p", { class: "about" }, h("b", {}, name), " ", menu.about[key]),
        actions,
      ),
    );
  }

  /** @param {Tray} tray */
  function drawTray({ title, seat, cards }) {
    const card = (/** @type {TrayCard} */ { key, name, cost, may_buy }, /** @type {number} */ at) =>
      button(
        [
          face(name, shown.sets[seat]),
          h("span", { class: "label" }, name),
          h("span", { class: "unseen" }, may_buy ? ", can be bought for " : ", cost "),
          h("span", { class: "cost" }, cost),
        ],
        () => touch({ key, name, seat }),
        {
          class: `piece ${may_buy ? "ready" : ""}`,
          title: `${name}: ${shown.menu.about[key]}`,
          "data-key": `${key} ${at}`,
        },
      );
    return h(
      "div",
      { class: "tray", role: "group", "aria-label": title },
      h("span", { class: "eyebrow" }, title),
      h("div", {}, cards.map(card)),
    );
  }

  /** @param {Selecting} selecting */
  function drawSelecting({ selection, picks, lead }) {
    const done = button(selection.label, () => send(lead + lineOf(selection, picks)), {
      class: "button primary",
      disabled: pickedCount(picks) < selection.least,
      "data-key": "done",
    });
    return [
      drawItems(selection, picks, pick),
      h(
        "div",
        { class: "row" },
        done,
        button("Cancel", () => go({})),
      ),
    ];
  }

  function drawIdle() {
    const { menu, recent, cover, buttons } = shown;
    const told = recent
      .filter(({ event }) => !MINOR.includes(event))
      .map(({ text }) => h("li", {}, withCode(capital(text))));
    return [
      told.length > 0 &&
        h(
          "div",
          { class: "recent", tabindex: 0, role: "log", "aria-label": "What just happened" },
          h("ul", {}, told),
        ),
      menu.reminders.length > 0 &&
        h(
          "ul",
          { class: "reminders", tabindex: 0, "aria-label": "Reminders" },
          menu.reminders.map((text) => h("li", {}, text)),
        ),
      targetChips(menu.answers, null),
      cover ?? (menu.trays.length > 0 && h("div", { class: "trays" }, menu.trays.map(drawTray))),
      h(
        "div",
        { class: "row turn-buttons" },
        menu.buttons.map((offer, at) => offerButton(offer, at ? "" : "primary")),
        buttons,
        payerSwitch(menu.buttons),
      ),
    ];
  }

  function prompt() {
    const offer = aimed();
    if (touched.selecting) return touched.selecting.selection.prompt;
    return offer && (touched.offer || offer.is_allowed)
      ? `${offer.label.replace(/\.$/, "")}: choose.`
      : shown.menu.prompt;
  }

  function draw() {
    const { table, sets, near, tools } = shown;
    const scrolled = board.scrollTop;
    fill(board, drawTable(table, sets, { near, player: { touch, markOf } }));
    board.scrollTop = scrolled;
    const { card, offer, selecting } = touched;
    const isIdle = !card && !offer && !selecting;
    fill(
      dock,
      h(
        "div",
        { class: "asking" },
        h("p", { role: "status" }, prompt()),
        isIdle ? tools : iconButton("close", "Put it down", () => go({})),
      ),
      notice,
      h(
        "div",
        { class: "offers" },
        selecting
          ? drawSelecting(selecting)
          : card
            ? drawCard(card)
            : offer
              ? targetChips(offer.targets, offer.payment)
              : drawIdle(),
      ),
    );
  }

  // The second tap of a double tap would land on whatever the first one has brought up.
  const dropSecondTap = (/** @type {MouseEvent} */ event) => {
    if (isBusy || (event.detail > 1 && hasJustSent)) event.stopPropagation();
    else hasJustSent = false;
  };
  for (const part of [board, dock]) {
    part.addEventListener("click", dropSecondTap, { capture: true });
    part.addEventListener("keydown", (event) => event.key === "Escape" && go({}));
  }

  return {
    board,
    dock,
    send,
    act,
    /** A card that has been touched stays so, if it is still there. @param {Shown} next @param {boolean} follows whether to scroll up or down to what changed */
    show(next, follows = false) {
      if (next.table !== shown?.table) {
        changed = changedSpaces(shown?.table ?? null, next.table);
        touched = touched.card && next.menu.about[touched.card.key] ? { card: touched.card } : {};
        notice = null;
      }
      shown = next;
      draw();
      bringIntoSight([...board.querySelectorAll(".changed")], follows);
    },
    /** Shows a ruling until the next touch. @param {Child} content */
    tell(content) {
      notice = content;
      draw();
    },
  };
}
