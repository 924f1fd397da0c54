// A sample opening hand.

import { latest, send } from "../api.js";
import { fill, h } from "../dom.js";
import { describe, thumb } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { findings } from "../parts/findings.js";

/** @import { Draft } from "./draft.js" */

const newSeed = () => Math.floor(Math.random() * 1e9);

/** @param {Draft} draft @param {AbortSignal} left */
export function handPanel(draft, left) {
  const dealt = h("div", { class: "stack", "aria-live": "polite" });
  const deal = latest(
    async (signal) => {
      /** @type {Hand} */
      const { hand, ready, next } = await send(
        "deck/hand",
        { file: draft.file, text: draft.state.text, seed: newSeed() },
        { signal },
      );
      const set = draft.study?.set;
      if (!set) return;
      const held = hand.map((card, at) => {
        const [isReady, turn] = [
          ready.includes(card.name),
          (at - (hand.length - 1) / 2) / Math.max(1, hand.length / 5),
        ];
        const label = describe(card);
        return h(
          "li",
          { "--turn": turn },
          thumb(card.name, set, isReady && h("span", { class: "tag" }, "tier open"), label),
        );
      });
      const after = h(
        "div",
        { class: "thumbs" },
        next.map((card) => thumb(card.name, set)),
      );
      fill(
        dealt,
        h("ul", { class: "hand felt", "aria-label": "Opening hand" }, held),
        next.length > 0 && [h("h2", { class: "ruled" }, "A full cycle would draw"), after],
      );
    },
    (faults) => fill(dealt, findings(faults)),
    left,
  );
  return {
    panel: h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "row" },
        button("Deal again", () => deal(), { class: "button primary" }),
      ),
      dealt,
    ),
    deal,
  };
}
