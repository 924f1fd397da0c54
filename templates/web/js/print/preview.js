// The sheets of a print job, and its warnings.

import { address } from "../api.js";
import { count, h } from "../dom.js";
import { dialog } from "../parts/controls.js";
import { chosenSetWarnings, findings, foldedFindings } from "../parts/findings.js";

/** The warnings that are shown without being asked for. */
const FIRST_WARNINGS = 3;

/** @param {Params} job @param {PrintSummary} summary */
export function sheets(job, { pages, stamp }) {
  const picture = (/** @type {number} */ page, /** @type {number} */ width) =>
    h("img", {
      alt: `Page ${page}`,
      loading: "lazy",
      width: 210,
      height: 297,
      src: address("/api/print.png", { ...job, page, width, stamp }),
    });
  const sheet = (/** @type {number} */ page) => {
    const enlarge = () => dialog(`Page ${page} of ${pages}`, picture(page, 1400), "wide paper");
    return h(
      "li",
      {},
      h("button", { type: "button", onclick: enlarge }, picture(page, 640)),
      h("span", { "aria-hidden": true }, page),
    );
  };
  return h(
    "ol",
    { class: "sheets", "aria-label": "Preview" },
    Array.from({ length: pages }, (_, at) => sheet(at + 1)),
  );
}

/** Those that stand above every screen are left out. @param {PrintSummary} summary @param {About} about */
export function warnings({ warnings: all, set }, about) {
  const above = [...about.warnings, ...about.errors].map(({ message }) => message);
  const warnings = all.filter(({ message }) => !above.includes(message));
  const rest = warnings.slice(FIRST_WARNINGS);
  return [
    findings(warnings.slice(0, FIRST_WARNINGS)),
    foldedFindings(count(rest.length, "more warning"), rest),
    chosenSetWarnings(set),
  ];
}
