// What the judge makes of each sentence of a card.

import { capital, h } from "../dom.js";
import { cardText } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { withCode } from "../parts/findings.js";
import { icon } from "../parts/icons.js";

/**
 * @param {Sentence[]} sentences @param {"text" | "plays_as"} source the field that they are from
 * @param {(field: string, text: string) => void} write
 */
export function sentenceList(sentences, source, write) {
  const offer = (/** @type {string} */ rewording, /** @type {string} */ reworded) =>
    h(
      "p",
      { class: "row" },
      button(`Write “${rewording}”`, () => write(source, reworded), { class: "chip" }),
      source === "text" &&
        button("Keep my words, and play it so", () => write("plays_as", reworded), { class: "chip" }),
    );
  const item = (/** @type {Sentence} */ { written, read_as, stop, rewording, reworded }) =>
    h(
      "li",
      { class: stop ? "undecided" : "legal" },
      icon(stop ? "undecided" : "legal"),
      h(
        "div",
        {},
        h("p", {}, cardText(written)),
        h(
          "p",
          { class: "quiet" },
          stop
            ? [withCode(capital(stop)), "."]
            : read_as
              ? `Read as: ${read_as}`
              : "Read as having no effect.",
        ),
        rewording && reworded && offer(rewording, reworded),
      ),
    );
  return h("ul", { class: "sentences", "aria-label": "How the judge reads it" }, sentences.map(item));
}
