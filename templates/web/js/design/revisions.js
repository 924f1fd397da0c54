// The catalogue's revisions: their notes, what differs between two, and going back to one.

import { address, get, latest, send } from "../api.js";
import { count, fill, h, localTime } from "../dom.js";
import { changeCards } from "../live.js";
import { ask } from "../parts/actions.js";
import { button, field, select, toast } from "../parts/controls.js";
import { findings } from "../parts/findings.js";
import { icon } from "../parts/icons.js";
import { comparisonParts } from "./comparison.js";

/** @param {Revision} revision */
function askForNote({ revision, note }) {
  const text = h("textarea", { rows: 4, class: "prose" }, note);
  const save = () =>
    changeCards(() => send("revisions/note", { revision, note: text.value }, { method: "PUT" }));
  ask(`Revision ${revision}`, field("What players should know", text), "Save the note", save);
  text.focus();
}

/** @param {number} revision @param {Element} messages */
function askToRestore(revision, messages) {
  const words = `This makes a new revision with the cards of revision ${revision}, and changes your TOML and CSV files to match. Later revisions are kept, so it can be undone.`;
  ask(`Go back to revision ${revision}?`, h("p", {}, words), "Restore", async () => {
    /** @type {Stored} */
    const stored = await changeCards(() => send("revisions/restore", { revision }));
    fill(messages, findings(stored.warnings));
    toast(`Revision ${stored.revision} has the cards of revision ${revision}`);
  });
}

/** @param {About} about @param {AbortSignal} left */
export function revisionsPanel(about, left) {
  const [list, chooser] = [h("ol", { class: "timeline revisions" }), h("div", { class: "row" })];
  const [messages, differences] = [h("div", { role: "status" }), h("div", { class: "stack" })];
  /** The two that the user chose to compare. Until then it is the newest two. @type {{ from: number, to: number } | null} */
  let chosen = null;
  let drawn = "";
  const newest = () => about.revisions.at(-1)?.revision ?? 0;
  const compared = () => chosen ?? { from: newest() - 1, to: newest() };

  const compare = latest(
    async (signal) => fill(differences, comparisonParts(await get("revisions/diff", compared(), signal))),
    (faults) => fill(differences, findings(faults)),
    left,
  );

  /** @param {Partial<ReturnType<typeof compared>>} [change] */
  function choose(change) {
    if (change) chosen = { ...compared(), ...change };
    const { from, to } = compared();
    const numbers = about.revisions
      .toReversed()
      .map(({ revision }) => [String(revision), `Revision ${revision}`]);
    const print = address("/print", { q: "", changed_since: from });
    fill(
      chooser,
      field(
        "Compare",
        select(numbers, String(from), (from) => choose({ from: Number(from) }), { "data-key": "from" }),
      ),
      field(
        "With",
        select(numbers, String(to), (to) => choose({ to: Number(to) }), { "data-key": "to" }),
      ),
      to === newest() && h("a", { class: "button", href: print }, icon("print"), "Print the changes"),
    );
    compare();
  }

  /** @param {Revision} own */
  function item(own) {
    const { revision, imported, sources, cards, added, changed, retired, note } = own;
    const chip = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
      button(label, act, {
        class: "chip",
        "aria-label": `${label}: revision ${revision}`,
        "data-key": `${label} ${revision}`,
      });
    const showChanges = () => {
      choose({ from: revision - 1, to: revision });
      chooser.scrollIntoView({ block: "nearest" });
    };
    const counts = Object.entries({ new: added, changed, retired }).filter(([, number]) => number);
    return h(
      "li",
      {},
      h(
        "p",
        {},
        h("b", {}, `Revision ${revision}`),
        ` · ${localTime(imported)} `,
        revision === newest() && !about.is_chosen && h("span", { class: "tag" }, "in use"),
      ),
      h(
        "p",
        { class: "quiet" },
        [
          count(cards, "card"),
          ...counts.map(([what, number]) => `${number} ${what}`),
          `from ${sources}`,
        ].join(", "),
      ),
      note && h("p", { class: "revision-note" }, note),
      h(
        "p",
        { class: "row" },
        revision > 1 && chip("Changes", showChanges),
        chip("Note", () => askForNote(own)),
        revision < newest() && !about.is_chosen && chip("Restore", () => askToRestore(revision, messages)),
      ),
    );
  }

  const panel = h("div");
  const layout = h(
    "div",
    { class: "history" },
    list,
    h("div", { class: "stack" }, messages, chooser, differences),
  );
  function refresh() {
    if (drawn === (drawn = JSON.stringify([about.revisions, about.set.stamp]))) return;
    const none = h(
      "p",
      { class: "dropzone" },
      "There are no revisions yet. Bringing cards in makes the first, and each change another.",
    );
    if (!newest() || !layout.parentElement) fill(panel, newest() ? layout : none);
    fill(list, about.revisions.toReversed().map(item));
    if (newest() > 1) choose();
    else
      fill(
        differences,
        h("p", { class: "dropzone" }, "Once a card changes, its old face is shown here beside the new."),
      );
  }
  return { panel, refresh };
}
