// A card: its printed face, its numbers, and its page.

import { address, faultsOf, get } from "../api.js";
import { capital, fill, h } from "../dom.js";
import { dialog } from "./controls.js";
import { findings } from "./findings.js";

export const NUMBERS = /** @type {const} */ (["cost", "damage", "speed", "energy"]);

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
  return `${card.name}, ${card.faction} ${card.kind}, tier ${card.tier}, ${numbers}. ${card.text}`.trim();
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

/** @param {FieldValue} value */
function fieldText(value) {
  return [value].flat().join("; ") || "nothing";
}

/** @param {Version} version */
function historyItem({ revision, imported, changes }) {
  const said = changes.map(({ field, from, to }) =>
    h("p", {}, `${capital(field)}: `, h("del", {}, fieldText(from)), " → ", h("ins", {}, fieldText(to))),
  );
  return h(
    "li",
    {},
    h("b", {}, `Revision ${revision}`),
    ` · ${imported.slice(0, 10)}`,
    said.length ? said : h("p", {}, "Added"),
  );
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
  const rulings = card.rulings.map((ruling) => h("li", {}, ruling));
  const print = address("/print", { q: `!"${card.name}"` });
  return [
    findings(card.notes),
    h("p", { class: "eyebrow" }, `${card.faction} ${card.kind === "faction" ? "banner" : card.kind}`),
    card.tier && h("dl", { class: "facts" }, numbers, fact("tier", tierPip(card.tier)), grants),
    card.text && h("p", { class: "rules-text" }, card.text),
    card.flavor && h("p", { class: "flavor" }, card.flavor),
    card.read_as.length > 0 && h("p", { class: "quiet" }, `Read as: ${card.read_as.join(" ")}`),
    card.free_text.map((text) => h("p", { class: "quiet" }, `The judge leaves this to the players: ${text}`)),
    card.traits.length > 0 && h("p", { class: "quiet" }, `Traits: ${card.traits.join(", ")}`),
    card.plays_as && h("p", { class: "quiet" }, `Plays as: ${card.plays_as}`),
    card.formerly.length > 0 && h("p", { class: "quiet" }, `Formerly ${card.formerly.join(", ")}`),
    Object.entries(card.extra).map(([name, value]) =>
      h("p", { class: "quiet" }, `${capital(name)}: ${value}`),
    ),
    section("Rulings", rulings, "It has no rulings."),
    section(
      "History",
      card.history.toReversed().map(historyItem),
      `None is kept for ${set.origin}: only imported cards have one.`,
    ),
    !set.name && h("p", {}, h("a", { class: "button", href: print }, "Print this card")),
  ];
}

/** Opens a card's page. @param {string} name @param {SetInfo} set */
export function showCard(name, set) {
  const words = h("div", { class: "profile-words" });
  get("card", { name, set: set.name }).then(
    (card) => fill(words, profile(/** @type {Profile} */ (card), set)),
    (cause) => fill(words, findings(faultsOf(cause))),
  );
  return dialog(name, h("div", { class: "profile" }, face(name, set, 760), words), "wide");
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
