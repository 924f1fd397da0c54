// The faults in the design of the cards in use.

import { address, get, latest, send } from "../api.js";
import { count, fill, h } from "../dom.js";
import { changeCards } from "../live.js";
import { actionButton } from "../parts/actions.js";
import { toast } from "../parts/controls.js";
import { findings } from "../parts/findings.js";
import { icon } from "../parts/icons.js";
import { withoutOptions } from "./fields.js";

/** @param {Finding} finding */
function editLinks(finding) {
  const link = (/** @type {string} */ card) =>
    h("a", { class: "chip", href: address("/design", { card }) }, icon("design"), card);
  const { cards = [] } = /** @type {Partial<DesignFinding>} */ (finding);
  return cards.length > 0 && h("p", { class: "row" }, cards.map(link));
}

/** @param {string} title @param {Finding[]} all */
function section(title, all) {
  return all.length > 0 && [h("h2", { class: "ruled" }, title), findings(all, { actions: editLinks })];
}

/** @param {number} missing */
function bannersOffer(missing) {
  const errors = h("div", { role: "alert" });
  const add = async () => {
    /** @type {Stored} */
    const { files } = await changeCards(() => send("cards/banners", {}));
    toast(`The banners are in ${files.join(", ")}`);
  };
  const words = h(
    "p",
    {},
    `A deck needs six banners of its faction, and ${missing} ${missing === 1 ? "is" : "are"} missing.`,
  );
  return h(
    "div",
    { class: "notice row" },
    words,
    actionButton("Add the missing banners", errors, add, { class: "button primary" }),
    errors,
  );
}

/** @param {About} about @param {AbortSignal} left */
export function checkPanel(about, left) {
  const panel = h("div", { class: "stack" }, h("p", { class: "dropzone working" }, "Checking…"));
  let drawn = "";
  const refresh = latest(
    async (signal) => {
      /** @type {DesignReview} */
      const review = await get("cards/check", {}, signal);
      if (drawn === (drawn = JSON.stringify([review, about.set.origin]))) return;
      const { faults, warnings, unlisted, run, with_text, missing_banners, file_warnings } = review;
      const found =
        faults.length || warnings.length
          ? `${count(faults.length, "fault")} and ${count(warnings.length, "warning")}`
          : "No faults";
      fill(
        panel,
        h("h2", {}, `${found} in ${about.set.origin}`),
        h(
          "p",
          { class: "quiet" },
          `The judge runs all the text of ${run} of the ${count(with_text, "card")} with text.`,
        ),
        missing_banners > 0 && bannersOffer(missing_banners),
        section("Faults, which keep cards from being played or printed", faults),
        section("Warnings", warnings),
        unlisted > 0 && h("p", { class: "quiet" }, `${unlisted} more are not listed.`),
        section("In the card files", file_warnings.map(withoutOptions)),
      );
    },
    (faults) => {
      drawn = "";
      fill(panel, findings(faults));
    },
    left,
  );
  return { panel, refresh };
}
