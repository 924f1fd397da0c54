// The verdict, its reasons, and what is said of one point in the log.

import { count, h } from "../dom.js";
import { checkbox, verdictBadge } from "../parts/controls.js";
import { chosenSetWarnings, findings, foldedFindings } from "../parts/findings.js";

const MOST_OPTIONS = 200;

/** @param {Ruling} ruling */
export function faultsIn(ruling) {
  return "errors" in ruling ? ruling.errors : ruling.violations;
}

/** How a log without a fault ends. @param {Judged} ruling */
function ending(ruling) {
  const grade = "grade" in ruling ? ruling.grade : null;
  if (ruling.winner) return `${ruling.winner} wins${grade ? `: ${grade}` : ""}`;
  return "draw" in ruling && ruling.draw ? "A draw" : (grade ?? "No rule is broken");
}

/** @param {Ruling} ruling */
export function headline(ruling) {
  const first = faultsIn(ruling).at(0);
  const place = first?.line && first.file === ruling.file ? `at line ${first.line}` : "";
  const aside = ["turns" in ruling && count(ruling.turns, "turn"), ruling.set?.origin];
  return [
    verdictBadge(ruling.verdict),
    " ",
    h("b", {}, first || "errors" in ruling ? place : ending(ruling)),
    " ",
    h("span", { class: "quiet" }, aside.filter(Boolean).join(" · ")),
    first && h("span", { class: "unseen" }, first.message),
  ];
}

/** @param {Ruling} ruling @param {(line: number) => void} jump */
export function reasons(ruling, jump) {
  const { notes, assumptions } = "errors" in ruling ? { notes: [], assumptions: [] } : ruling;
  const source = { file: ruling.file, jump };
  // What comes after the first fault often only follows from it.
  const [first, later] = [faultsIn(ruling).slice(0, 1), faultsIn(ruling).slice(1)];
  return [
    findings([...first, ...notes], source),
    foldedFindings(count(later.length, "later finding"), later, source),
    foldedFindings(`${count(assumptions.length, "thing")} taken on trust`, assumptions, source),
    chosenSetWarnings(ruling.set),
  ];
}

/**
 * The card text that the judge cannot run, and the switch that plays it as blank.
 * @param {Ruling} ruling @param {boolean} isIgnored @param {(isIgnored: boolean) => void} changed
 */
export function unreadText(ruling, isIgnored, changed) {
  const unread = "errors" in ruling ? [] : ruling.unread;
  if (!unread.length && !isIgnored) return null;
  /** @type {Finding[]} */
  const sentences = unread.map(({ card, text }) => ({ severity: "note", message: `${card}: “${text}”` }));
  return [
    foldedFindings(`${count(unread.length, "sentence")} of card text that the judge cannot run`, sentences),
    checkbox("Play unread text as blank", isIgnored, changed, { role: "switch", "data-key": "unread" }),
  ];
}

/** What one line brought about. @param {Judged} ruling @param {number | null} line */
export function eventsAt(ruling, line) {
  const { violations } = ruling;
  // The whole trace ends a clash on its last line, where the table still has it running.
  const trace = ("board" in ruling && ruling.board?.table.clash && ruling.board.recent) || ruling.trace;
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

/** The lines that could come next in the wargame, which has no table to touch. @param {Judged} ruling @param {(line: string) => void} add */
export function nextLines({ options }, add) {
  if (!options.length) return h("p", { class: "quiet" }, "Nothing more may be done here.");
  const chips = options.slice(0, MOST_OPTIONS).map(({ line }) => {
    // The second click of a double click would land on the next list.
    const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && add(line);
    return h("button", { type: "button", class: "chip", onclick }, line);
  });
  const rest =
    options.length > MOST_OPTIONS &&
    h("span", { class: "quiet" }, `and ${options.length - MOST_OPTIONS} more`);
  return h("div", { class: "row options" }, chips, rest);
}
