// Errors, violations and notes, as the library words them.

import { h } from "../dom.js";

/** The library puts what was typed between backticks. @param {string} message */
export function worded(message) {
  return message.split(/`([^`]*)`/).map((part, at) => (at % 2 ? h("code", {}, part) : part));
}

/** @typedef {{ file?: string, jump?: (line: number) => void }} Source the text on screen, and how to show a line of it */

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
    h("p", { class: "message" }, where(found, source), worded(found.message)),
    found.follows ? h("p", {}, `This follows from line ${found.follows}.`) : null,
    found.related?.map((cause) => h("p", {}, where(cause, source), worded(cause.message))),
    found.rule && h("p", { class: "rule" }, h("b", {}, found.rule), ` (${found.basis}) `, found.rule_text),
    found.hints?.map((hint) => h("p", {}, worded(hint))),
  );
}

/** @param {Finding[]} all @param {Source} source */
export function findings(all, source = {}) {
  const items = all.map((found) => finding(found, source));
  return h("ul", { class: "findings", hidden: !all.length }, items);
}
