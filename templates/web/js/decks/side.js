// The builder's panel about the deck: how it stands, its lines and findings, and what keeps it from being saved.

import { count, fill, h } from "../dom.js";
import { factionColour, showCard } from "../parts/card.js";
import { button, verdictBadge } from "../parts/controls.js";
import { baseName } from "../parts/files.js";
import { chosenSetWarnings, findings } from "../parts/findings.js";
import { curve } from "./charts.js";
import { deckLines, meters } from "./list.js";

/** @import { Draft } from "./draft.js" */
/** @import { MakeEdit } from "./list.js" */

/** @param {Draft} draft */
function saveState({ isSaved, isBuiltIn, state, blocked, faults, isKept }) {
  if (isSaved) return isBuiltIn ? "Built in: an edit makes a copy" : "Saved";
  if (!isKept) return "Not saved: keep this tab open";
  const isWaiting = state.conflict || blocked.length || (faults.length && state.queue.length);
  return isWaiting ? "Not saved yet: kept in this browser" : "Saving…";
}

/** @param {Edit} edit */
function describeEdit(edit) {
  if (edit.edit === "fill") return "fill the rest";
  if (edit.edit === "rename") return `name it ${edit.name}`;
  return `${{ add: "+", remove: "−", set: "exactly " }[edit.edit]}${edit.count} ${edit.name}`;
}

/** @param {string} words @param {Child} choices */
function notice(words, choices) {
  return h("div", { class: "notice stack" }, h("p", {}, words), h("div", { class: "row" }, choices));
}

/** @param {Draft} draft */
function conflictNotice(draft) {
  const { conflict, wantsCopy } = draft.state;
  if (!conflict) return null;
  const isGone = conflict.text === null;
  const what = `${draft.file} was ${isGone ? "removed" : "changed"} elsewhere, so your edits have not been saved over it.`;
  return notice(wantsCopy ? `${what} They go to a copy as soon as the server can write it.` : what, [
    button("Save mine as a copy", () => draft.saveAsCopy(), { class: "button primary" }),
    button(isGone ? "Write it again" : "Use the file's version", () => draft.useFileVersion()),
  ]);
}

/** The edits that wait for the text to be mended. @param {Draft} draft */
function waitingEdits({ faults, state }) {
  return faults.length ? state.queue.map(({ edit }) => describeEdit(edit)).join(", ") : "";
}

/** @param {Check} check */
function tally({ violations, warnings }) {
  if (violations.length) return `${count(violations.length, "rule")} broken`;
  return warnings.length ? count(warnings.length, "warning") : "Ready to play";
}

/** @param {{ draft: Draft, tools: Child, change: MakeEdit, jump: (line: number) => void }} options */
export function deckSide({ draft, tools, change, jump }) {
  const [title, file, saved, cardsUsed] = [h("h1"), h("span"), h("span", { role: "status" }), h("p")];
  const [gauges, verdict] = [h("div", { class: "meters" }), h("span", { class: "verdict-words" })];
  const fillUp = button("Fill the rest", () => change({ edit: "fill" }), { class: "chip" });
  const [alerts, notes] = [
    h("div", { class: "deck-alerts", role: "alert" }),
    h("div", { class: "deck-notes", tabindex: 0, role: "group", "aria-label": "Findings" }),
  ];
  /** The last text that could be read still gives the deck's name, cards and sizes. @type {Study | null} */
  let known = null;
  /** @type {Study | null | undefined} */
  let drawn;
  let alerted = "";
  const lines = deckLines(change, (name) => known && showCard(name, known.set));
  const list = h("div", { class: "deck-list" }, lines.element, notes);

  /** A misspelt name gives way to the suggestion that is clicked. @param {Finding} finding */
  function mend({ rule, message }) {
    const line =
      rule === "deck.unknown-card" &&
      draft.counts.find(([name, , kind]) => !kind && message.includes(`\`${name}\``));
    if (!line) return undefined;
    const [wrong, count] = line;
    return (/** @type {string} */ name) => {
      if (draft.counts.some(([own]) => own === wrong))
        draft.edit({ edit: { edit: "add", name, count } }, { edit: { edit: "set", name: wrong, count: 0 } });
    };
  }

  /** @param {Study} study */
  function drawNotes({ check, stats, set }) {
    // A deck is short of cards for most of its making, and the meters say as much: one line each is enough.
    const brief = (/** @type {Finding} */ it) =>
      it.rule?.endsWith("-count") ? { severity: it.severity, message: it.message } : it;
    const found = [...check.violations.map(brief), ...check.warnings, ...check.notes];
    fill(
      notes,
      findings(found, { file: draft.file, jump, mend }),
      chosenSetWarnings(set),
      stats && stats.curve.length > 0 && curve(stats.curve),
    );
  }

  function drawAlerts() {
    const [errors, waiting] = [[...draft.faults, ...draft.refused, ...draft.blocked], waitingEdits(draft)];
    // An alert is read out whenever it is written, so it is written only when it changes.
    if (
      alerted === (alerted = JSON.stringify([errors, waiting, draft.state.conflict, draft.state.wantsCopy]))
    )
      return;
    const queued =
      waiting &&
      notice(
        `These edits are kept, and go into the text once it can be read: ${waiting}.`,
        button("Drop them", () => draft.dropQueue()),
      );
    fill(alerts, conflictNotice(draft), findings(errors, { file: draft.file, jump }), queued || null);
  }

  function draw() {
    const { study, counts, isChecked, blocked } = draft;
    known = study ?? known;
    fill(title, known?.name ?? baseName(draft.file));
    fill(file, draft.file);
    if (saved.textContent !== saveState(draft)) fill(saved, saveState(draft));
    fill(cardsUsed, known ? `Uses ${known.set.origin}` : "");
    element.style.setProperty("--colour", factionColour(known?.check.faction, known?.set));
    fill(gauges, meters(known?.check.sizes ?? [], counts));
    // While the server answers, the last verdict stands for a moment. Once it does not, that would mislead.
    if (!isChecked && blocked.length) fill(verdict, h("span", { class: "quiet" }, "Not checked yet"));
    else if (study)
      fill(verdict, verdictBadge(study.check.verdict), h("span", { class: "quiet" }, tally(study.check)));
    else fill(verdict, verdictBadge("unreadable"));
    fillUp.hidden = !gauges.querySelector(".short");
    notes.classList.toggle("outdated", !isChecked && blocked.length > 0);
    lines.update(counts, known);
    drawAlerts();
    if (study === drawn) return;
    drawn = study;
    if (study) drawNotes(study);
    else fill(notes);
  }

  const fold = button(
    "List and findings",
    () => fold.setAttribute("aria-expanded", String(list.classList.toggle("open"))),
    {
      class: "button fold",
      "aria-expanded": false,
    },
  );
  const element = h(
    "section",
    { class: "deck-side", "aria-label": "The deck" },
    h(
      "div",
      { class: "deck-head" },
      title,
      cardsUsed,
      h("p", { class: "deck-file" }, file, " · ", saved),
      h("div", { class: "row" }, tools),
    ),
    h("div", { class: "deck-status" }, gauges, h("p", { class: "row" }, verdict, fillUp)),
    fold,
    list,
    alerts,
  );
  return { element, draw };
}
