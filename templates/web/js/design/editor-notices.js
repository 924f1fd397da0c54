// What stands between a card's edits and its file, and the ways round.

import { send } from "../api.js";
import { h } from "../dom.js";
import { changeCards } from "../live.js";
import { actionButton } from "../parts/actions.js";
import { fieldChange } from "../parts/card.js";
import { button, toast } from "../parts/controls.js";

/** @import { CardDraft } from "./card-draft.js" */

/** @param {Child} words @param {Child} choices @param {Child} [more] */
const notice = (words, choices, more) =>
  h("div", { class: "notice stack" }, h("p", {}, words), more, h("div", { class: "row" }, choices));

/** @param {CardDraft} draft @param {() => void} changed */
export function conflictNotice(draft, changed) {
  const { conflict, base, name, file } = draft;
  if (!conflict) return null;
  const choice = (/** @type {string} */ label, /** @type {() => void} */ act, kind = "") => {
    const settle = () => {
      act();
      changed();
    };
    return button(label, settle, { class: `button ${kind}` });
  };
  const theirs = conflict.values;
  if (!theirs)
    return notice(
      `${name} was taken out of ${file} elsewhere.`,
      choice("Go on as a new card", () => draft.becomeNew(), "primary"),
    );
  const fields = Object.keys({ ...base, ...theirs }).map((field) => ({
    field,
    from: base?.[field] ?? "",
    to: theirs[field] ?? "",
  }));
  return notice(
    `${name} was changed in ${file} elsewhere, so your edits have not been saved over it.`,
    [
      choice("Put my edits on top", () => draft.merge(), "primary"),
      choice("Keep mine as a copy", () =>
        draft.becomeNew({ name: `${draft.values.name} copy`, formerly: "" }),
      ),
      choice("Use the file's version", () => draft.discard()),
    ],
    h("div", {}, fields.filter(({ from, to }) => from !== to).map(fieldChange)),
  );
}

/** Says why a card cannot be edited where it is, and offers a file in which it can. @param {CardDraft} draft */
export function conversionNotice({ source, isEditable, name, about }) {
  if (isEditable && !source.is_starter) return null;
  const errors = h("div", { role: "alert" });
  const file = name === null ? null : source.file;
  const convert = (/** @type {string} */ format) => async () => {
    /** @type {Stored} */
    const { files } = await changeCards(() => send("cards/convert", { file, format }));
    toast(`The cards are now in ${files[0]}`);
  };
  const verb = file ? "Convert" : "Copy them";
  const choices = ["csv", "toml"].map((format) =>
    actionButton(`${verb} to ${format.toUpperCase()}`, errors, convert(format)),
  );
  const words = file
    ? `This card is in ${file}, which is never rewritten. Change it there, and this page follows as you save. Or convert it to a new file, which is then used in its place.`
    : isEditable
      ? "Saving this card begins a set of your own, which takes the starter set's place. To add to the starter cards instead, copy them to the served folder first."
      : `The cards of ${about.set.origin} are in no file of the served folder. Copy them there to edit them.`;
  return notice(words, choices, errors);
}
