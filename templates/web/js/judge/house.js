// House rules. A switch writes a `house` line, so the log carries the rules that it was judged by.

import { capital, h } from "../dom.js";
import { checkbox, field, segments } from "../parts/controls.js";

/**
 * The log with one rule's line changed, added or, for `null`, taken out.
 * @param {string} text @param {string} key @param {string | null} value
 */
export function withRule(text, key, value) {
  const own = new RegExp(`^\\s*house\\s+${key.replaceAll("_", "[_-]")}\\b`, "i");
  const lines = text.split("\n");
  const old = lines.findIndex((line) => own.test(line));
  const kept = lines.filter((line) => !own.test(line));
  const at =
    old >= 0
      ? old
      : Math.max(
          0,
          kept.findIndex((line) => /^\s*player\b/i.test(line)),
        );
  return (value === null ? kept : kept.toSpliced(at, 0, `house ${key} = ${value}`)).join("\n");
}

/** @param {Setting[]} settings in force @param {Setting[]} usual the server's @param {(key: string, value: string | null) => void} set */
export function housePanel(settings, usual, set) {
  const control = (/** @type {Setting} */ { key, value, choices }) => {
    const label = capital(key.replaceAll("_", " "));
    const choose = (/** @type {string} */ chosen) =>
      set(key, !chosen || usual.some((it) => it.key === key && it.value === chosen) ? null : chosen);
    if (choices.includes("true"))
      return checkbox(label, value === "true", (on) => choose(String(on)), {
        role: "switch",
        "data-key": key,
      });
    if (choices.length)
      return segments(
        label,
        choices.map((choice) => [choice, capital(choice)]),
        value,
        choose,
      );
    const input = h("input", {
      type: "number",
      min: 0,
      value: value === "none" ? "" : value,
      placeholder: "none",
      "data-key": key,
    });
    input.addEventListener("change", () => choose(input.value));
    return field(label, input);
  };
  const group = (/** @type {(setting: Setting) => boolean} */ fits) =>
    h("div", { class: "row" }, settings.filter(fits).map(control));
  return [
    group(({ choices }) => choices.includes("true")),
    group(({ choices }) => choices.length > 0 && !choices.includes("true")),
    group(({ choices }) => !choices.length),
  ];
}
