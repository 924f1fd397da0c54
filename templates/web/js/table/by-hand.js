// Changing a card by hand, for text that the engine cannot run.

import { fill, h } from "../dom.js";
import { button, dialog, field, select } from "../parts/controls.js";

/** @param {string} title @param {Ground[]} grounds @param {Fact[]} facts @param {(line: string) => void} send */
export function changeByHand(title, grounds, facts, send) {
  const text = h("p", { class: "quiet" }, grounds[0].text);
  const choices = grounds.map(({ label }, at) => [String(at), label]);
  const ground = select(choices, "0", (at) => fill(text, grounds[Number(at)].text));
  const say = (/** @type {string} */ words) => {
    box.close();
    send(grounds[Number(ground.value)].before + words);
  };
  const figure = (/** @type {Fact} */ { label, words, value }) => {
    const input = h("input", { type: "number", min: 0, max: 99, value, required: true, "aria-label": label });
    const set = (/** @type {number} */ to) => say(`${words} ${to}`);
    const now = value ?? 0;
    return h(
      "div",
      { class: "row figure" },
      h("span", {}, label),
      button("−1", () => set(now - 1), { "aria-label": `${label} 1 less`, disabled: now < 1 }),
      button("+1", () => set(now + 1), { "aria-label": `${label} 1 more` }),
      input,
      button("Set", () => input.reportValidity() && set(input.valueAsNumber), {
        "aria-label": `Set ${label}`,
      }),
    );
  };
  const others = facts.filter(({ value }) => value === null);
  const box = dialog(
    title,
    h(
      "div",
      { class: "stack by-hand" },
      field("Because of", ground),
      text,
      facts.filter(({ value }) => value !== null).map(figure),
      h(
        "div",
        { class: "row" },
        others.map(({ label, words }) => button(label, () => say(words), { class: "chip" })),
      ),
    ),
  );
  // A phone would otherwise open its keyboard over the buttons.
  ground.focus();
}
