// The ruling on the action that was just touched.

import { h } from "../dom.js";
import { button, verdictBadge } from "../parts/controls.js";
import { findings } from "../parts/findings.js";

/** "No, and why". @param {Finding[]} faults @param {Child} choices what may be done about it */
export function refusal(faults, choices) {
  const [first] = faults;
  const verdict = first.severity === "illegal" || first.severity === "undecided" ? first.severity : null;
  // Hints about flags and files are for a terminal.
  const hints = first.hints?.filter((hint) => !hint.includes("--ignore-unread"));
  return h(
    "div",
    { class: "ruling refused", role: "alert" },
    h("div", { class: "why", tabindex: 0 }, findings([{ ...first, hints, line: null }])),
    h("div", { class: "row" }, verdict && verdictBadge(verdict), choices),
  );
}

/** A button for each card whose unread text might allow a refused line. @param {Menu} menu @param {string} line @param {(line: string) => unknown} send */
export function excuses({ grounds }, line, send) {
  const isAction = !/^(because|expect|answer|done|end turn|undo|turn|result)\b|: (because|expect) /.test(
    line,
  );
  return grounds
    .filter(({ text }) => isAction && text)
    .map(({ label, text, before }) =>
      button(`${label} allows it`, () => send(before + line), { title: text }),
    );
}
