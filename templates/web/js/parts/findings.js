// Errors, violations and notes, as the library words them.

import { count, h } from "../dom.js";

/** The library puts what was typed between backticks. @param {string} message */
export function withCode(message) {
  return message.split(/`([^`]*)`/).map((part, at) => (at % 2 ? h("code", {}, part) : part));
}

/**
 * `file` is the text on screen, and `jump` shows a line of it. `mend` gives what a click on a suggestion does, if
 * that finding's can be clicked. `actions` gives buttons to put under a finding.
 * @typedef {{ file?: string, jump?: (line: number) => void, actions?: (finding: Finding) => Child,
 *   mend?: (finding: Finding) => ((suggestion: string) => void) | undefined }} Source
 */

/** @param {string} hint @param {((suggestion: string) => void) | undefined} choose */
function withSuggestions(hint, choose) {
  if (!choose || !hint.startsWith("did you mean ")) return withCode(hint);
  const offer = (/** @type {string} */ text) =>
    h("button", { type: "button", class: "chip", onclick: () => choose(text) }, text);
  return hint.split(/`([^`]*)`/).map((part, at) => (at % 2 ? offer(part) : part));
}

/** @param {{ file?: string | null, line?: number | null }} place @param {Source} source */
function where({ file, line }, { file: own, jump }) {
  if (!line) return null;
  if (!jump || file !== own) return h("span", { class: "where" }, file ? `${file}:${line}` : `Line ${line}`);
  return h("button", { type: "button", class: "where", onclick: () => jump(line) }, `Line ${line}`);
}

/** @param {Finding} found @param {Source} source */
function finding(found, source) {
  return h(
    "li",
    { class: `finding ${found.severity}` },
    h("p", { class: "message" }, where(found, source), withCode(found.message)),
    found.follows ? h("p", {}, `This follows from line ${found.follows}.`) : null,
    found.related?.map((cause) => h("p", {}, where(cause, source), withCode(cause.message))),
    found.rule && h("p", { class: "rule" }, h("b", {}, found.rule), ` (${found.basis}) `, found.rule_text),
    found.hints?.map((hint) => h("p", {}, withSuggestions(hint, source.mend?.(found)))),
    source.actions?.(found),
  );
}

/** @param {Finding[]} all @param {Source} source */
export function findings(all, source = {}) {
  const items = all.map((found) => finding(found, source));
  return h("ul", { class: "findings", hidden: !all.length }, items);
}

/** Findings that are shown only when asked for. @param {string} title @param {Finding[]} all @param {Source} source */
export function foldedFindings(title, all, source = {}) {
  return all.length > 0 && h("details", {}, h("summary", {}, title), findings(all, source));
}

/** What was doubtful in a set's card files. @param {SetInfo} set */
export function setWarnings({ warnings, origin }) {
  return foldedFindings(`${count(warnings.length, "warning")} about the cards of ${origin}`, warnings);
}

/** The same, for a set that a deck or log chose. The frame shows those of the server's own. @param {SetInfo | null} set */
export function chosenSetWarnings(set) {
  return set?.name ? setWarnings(set) : null;
}
