// A card: its printed face, its numbers, and its page.

import { address, faultsOf, get } from "../api.js";
import { capital, fill, h, localTime } from "../dom.js";
import { closeOnBack } from "../route.js";
import { dialog } from "./controls.js";
import { findings } from "./findings.js";
import { icon } from "./icons.js";

export const NUMBERS = /** @type {const} */ (["cost", "damage", "speed", "energy"]);

/** A printed mark, such as `{speed}`, `{2 damage}` or `{green 2}`. */
const MARK = /\{\s*(\d\d?\s+)?(cost|damage|speed|energy|green|cyan|yellow|magenta)(\s+\d\d?)?\s*\}/gi;
const EMPHASIS = /(?<![\p{L}\d*])(\*\*?)(?=\S)([^*]+)(?<=\S)\1/gu;

/** The card exactly as it prints. Its name shows until the picture has come. @param {string} name @param {SetInfo} set */
export function face(name, set, width = 440) {
  const src = address("/api/card.png", { name, width, set: set.name || null, stamp: set.stamp });
  const image = h("img", { alt: "", loading: "lazy", draggable: "false", width: 63, height: 88, src });
  return h("span", { class: "face" }, h("span", { "aria-hidden": true }, name), image);
}

/** What a screen reader says for the face. @param {Card} card */
export function describe(card) {
  if (!card.tier) return `${card.name}, ${card.faction} banner`;
  const numbers = NUMBERS.map((number) => `${number} ${card[number]}`).join(", ");
  return `${card.name}, ${card.faction} ${card.kind}, tier ${card.tier}, ${numbers}. ${card.text.replace(MARK, "$1$2$3").replace(EMPHASIS, "$2")}`.trim();
}

/** @param {string} shape a number's name or a tier's colour @param {Child} figure @param {string} label */
export function pip(shape, figure, label) {
  return h("span", { class: `pip ${shape}`, role: "img", "aria-label": label, title: label }, figure);
}

/** @param {string} tier such as `green 1` or `0` */
export function tierPip(tier) {
  const [number, colour = "plain"] = tier.split(" ").reverse();
  return pip(colour, number, `tier ${tier}`);
}

/** @param {string | null | undefined} faction @param {SetInfo | null | undefined} set */
export function factionColour(faction, set) {
  return set?.factions.find(({ name }) => name === faction)?.color ?? "#6f6a60";
}

/** @param {string} text @param {RegExp} pattern @param {(match: RegExpMatchArray) => Child} matched @param {(text: string) => Child} between @returns {Child} */
function replaced(text, pattern, matched, between) {
  /** @type {Child[]} */
  const parts = [];
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    parts.push(between(text.slice(done, match.index)), matched(match));
    done = match.index + match[0].length;
  }
  return [parts, between(text.slice(done))];
}

/** A card's words as they print, with their marks and emphasis. @param {string} text @returns {Child} */
export function cardText(text) {
  const mark = (/** @type {RegExpMatchArray} */ [written, before, shape, after]) =>
    pip(shape.toLowerCase(), (before ?? after)?.trim(), written.slice(1, -1));
  const withMarks = (/** @type {string} */ words) => replaced(words, MARK, mark, (plain) => plain);
  return replaced(
    text,
    EMPHASIS,
    ([, stars, words]) => h(stars === "**" ? "b" : "i", {}, withMarks(words)),
    withMarks,
  );
}

/** A field with its old value and its new. @param {FieldChange} change */
export function fieldChange({ field, from, to }) {
  const [old, now] = [from, to].map((value) => cardText([value].flat().join("; ") || "nothing"));
  return h(
    "p",
    {},
    `${capital(field.replace(/^extra\./, ""))}: `,
    h("del", {}, old),
    " → ",
    h("ins", {}, now),
  );
}

/** @param {Version} version */
function historyItem({ revision, imported, changes }) {
  const said = changes.length ? changes.map(fieldChange) : h("p", {}, "Added");
  return h("li", {}, h("b", {}, `Revision ${revision}`), ` · ${localTime(imported)}`, said);
}

/** @param {string} title @param {Child[]} items @param {string} none */
function section(title, items, none) {
  return [
    h("h3", {}, title),
    items.length ? h("ul", { class: "timeline" }, items) : h("p", { class: "quiet" }, none),
  ];
}

/** @param {Profile} card @param {SetInfo} set */
function profile(card, set) {
  const fact = (/** @type {string} */ term, /** @type {Child} */ value) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, value));
  const numbers = NUMBERS.map((number) => fact(number, pip(number, card[number], `${card[number]}`)));
  const grants = card.grants.length > 0 && fact("grants", card.grants.map(tierPip));
  const rulings = card.rulings.map((ruling) => h("li", {}, cardText(ruling)));
  const links = [
    h("a", { class: "button", href: address("/design", { card: card.name }) }, icon("design"), "Edit"),
    h(
      "a",
      { class: "button", href: address("/print", { card: card.name }) },
      icon("print"),
      "Print this card",
    ),
  ];
  return [
    findings(card.notes),
    h("p", { class: "eyebrow" }, `${card.faction} ${card.kind === "faction" ? "banner" : card.kind}`),
    card.tier && h("dl", { class: "facts" }, numbers, fact("tier", tierPip(card.tier)), grants),
    card.text && h("p", { class: "rules-text" }, cardText(card.text)),
    card.flavor && h("p", { class: "flavor" }, cardText(card.flavor)),
    card.read_as.length > 0 && h("p", { class: "quiet" }, `Read as: ${card.read_as.join(" ")}`),
    card.free_text.map((text) =>
      h("p", { class: "quiet" }, "The judge leaves this to the players: ", cardText(text)),
    ),
    card.traits.length > 0 && h("p", { class: "quiet" }, `Traits: ${card.traits.join(", ")}`),
    card.plays_as && h("p", { class: "quiet" }, "Plays as: ", cardText(card.plays_as)),
    card.formerly.length > 0 && h("p", { class: "quiet" }, `Formerly ${card.formerly.join(", ")}`),
    Object.entries(card.extra).map(([name, value]) =>
      h("p", { class: "quiet" }, `${capital(name)}: `, cardText(value)),
    ),
    !set.name && h("p", { class: "row" }, links),
    section("Rulings", rulings, "It has no rulings."),
    section(
      "History",
      card.history.toReversed().map(historyItem),
      `None is kept for ${set.origin}: only imported cards have one.`,
    ),
  ];
}

/** The card's page that is open, if one is. @type {((set: SetInfo) => void) | undefined} */
let redraw;

/** Opens a card's page. @param {string} name @param {SetInfo} set @param {Params} [params] what it adds to the address */
export function showCard(name, set, params) {
  const content = h("div", { class: "profile" });
  const draw = (redraw = (/** @type {SetInfo} */ set) => {
    const words = h("div", { class: "profile-words" });
    fill(content, face(name, set, 760), words);
    get("card", { name, set: set.name }).then(
      (card) => fill(words, profile(/** @type {Profile} */ (card), set)),
      (cause) => fill(words, findings(faultsOf(cause))),
    );
  });
  draw(set);
  const element = dialog(name, content, "wide");
  element.addEventListener("close", () => redraw === draw && (redraw = undefined));
  closeOnBack(element, params);
  return element;
}

/** Shows the open card, if there is one, as it is in cards that have changed. @param {SetInfo} set */
export function refreshOpenCard(set) {
  if (document.querySelector("dialog .profile")) redraw?.(set);
}

/** A face that opens the card's page. @param {string} name @param {SetInfo} set @param {Child} [badge] */
export function thumb(name, set, badge, label = name) {
  const does = { title: label, onclick: () => showCard(name, set) };
  return h(
    "button",
    { type: "button", class: "thumb", ...does },
    face(name, set),
    badge,
    h("span", { class: "unseen" }, ` ${label}`),
  );
}
