// What the judge said, in words.

import { count, h } from "../dom.js";
import { button, seal } from "../parts/controls.js";
import { findings } from "../parts/findings.js";

const MOST_OPTIONS = 200;

/** @param {Ruling} ruling */
export function faultsIn(ruling) {
  return ruling.errors ?? ruling.violations ?? [];
}

/** @param {Ruling} ruling */
export function headline(ruling) {
  const { verdict, winner, draw, grade, turns, set, file } = ruling;
  const first = faultsIn(ruling)[0];
  const ending = winner
    ? `${winner} wins${grade ? `: ${grade}` : ""}`
    : draw
      ? "A draw"
      : (grade ?? "No rule is broken");
  const main = !first ? ending : first.line && first.file === file ? `at line ${first.line}` : "";
  const aside = [turns === undefined ? null : count(turns, "turn"), set?.origin].filter(Boolean).join(" · ");
  return [
    seal(verdict),
    " ",
    h("b", {}, main),
    " ",
    h("span", { class: "quiet" }, aside),
    first && h("span", { class: "unseen" }, first.message),
  ];
}

/** @param {Ruling} ruling @param {(line: number) => void} jump */
export function reasons(ruling, jump) {
  const { file, notes = [], assumptions = [] } = ruling;
  const trusted = h(
    "details",
    {},
    h("summary", {}, `${count(assumptions.length, "thing")} taken on trust`),
    findings(assumptions, { file, jump }),
  );
  // What comes after the first fault often only follows from it.
  const [first, later] = [faultsIn(ruling).slice(0, 1), faultsIn(ruling).slice(1)];
  const rest = h(
    "details",
    {},
    h("summary", {}, count(later.length, "later finding")),
    findings(later, { file, jump }),
  );
  return [
    findings([...first, ...notes], { file, jump }),
    later.length > 0 && rest,
    assumptions.length > 0 && trusted,
  ];
}

/** What one line brought about. @param {Ruling} ruling @param {number | null} line */
export function story({ trace = [], violations = [] }, line) {
  const at = trace.findLast((event) => line === null || event.line <= line)?.line;
  const broken = violations.filter((found) => found.line === (line ?? at));
  const events = trace.filter((event) => event.line === at).map(({ text }) => h("li", {}, text));
  return [
    broken.map(({ message, severity }) => h("p", { class: `finding ${severity}` }, message)),
    events.length
      ? h("ul", { class: "timeline", "aria-label": `Line ${at}` }, events)
      : h("p", { class: "quiet" }, "Nothing has happened yet."),
  ];
}

/** @param {Ruling} ruling @param {(line: string) => void} add */
export function nextLines({ options = [] }, add) {
  if (!options.length) return h("p", { class: "quiet" }, "Nothing more may be done here.");
  const chips = options
    .slice(0, MOST_OPTIONS)
    .map(({ line }) => button(line, () => add(line), { class: "chip" }));
  const rest =
    options.length > MOST_OPTIONS &&
    h("span", { class: "quiet" }, `and ${options.length - MOST_OPTIONS} more`);
  return h("div", { class: "row options" }, chips, rest);
}
