// The Decks screen with a deck open.

import { address, faultsOf, send } from "../api.js";
import { count, fill, h, isTyping } from "../dom.js";
import { factionColour } from "../parts/card.js";
import { button, iconButton, tabs, toast, verdictBadge } from "../parts/controls.js";
import { editor } from "../parts/editor.js";
import { acceptDrops, acceptPastes, baseName } from "../parts/files.js";
import { chosenSetWarnings, findings } from "../parts/findings.js";
import { go, setTitle, updateAddress } from "../route.js";
import { curve, treePanel } from "./charts.js";
import { Draft } from "./draft.js";
import { createDeck, importer, share } from "./import-export.js";
import { lines, meters } from "./list.js";
import { cardPicker } from "./picker.js";
import { handPanel, simulatePanel } from "./playtest.js";

/** Keys that are pressed within this time of each other are undone together. */
const BURST_MS = 1500;

/** @param {Draft} draft */
function saveState({ isSaved, conflict, blocked, isKept }) {
  if (isSaved) return "Saved";
  if (!conflict && !blocked.length) return "Saving…";
  return isKept ? "Not saved yet: kept in this browser" : "Not saved: keep this tab open";
}

/** @type {Page} */
export async function builderPage(about, params, left) {
  const file = params.get("deck") ?? "";
  const isBuiltIn = file.startsWith("starter:");
  const draft = await Draft.open(file, about);
  left.throwIfAborted();
  const [head, status, alerts] = [
    h("div", { class: "deck-head" }),
    h("div", { class: "deck-status" }),
    h("div", { class: "deck-alerts", role: "alert" }),
  ];
  const [list, saved] = [h("div", { class: "deck-list" }), h("span", { role: "status" })];
  const [cardsPanel, techPanel] = [h("div"), h("div", { class: "stack" })];
  const [hand, simulate] = [handPanel(draft, left), simulatePanel(draft, about, left)];
  /** @type {ReturnType<typeof cardPicker> | undefined} */
  let cards;
  /** @type {Study | null | undefined} */
  let drawn;
  let [lastKey, alerted, isCopying] = [0, "", false];

  const source = editor({
    label: "The deck's file",
    changed(text) {
      draft.write(text, Date.now() - lastKey > BURST_MS);
      lastKey = Date.now();
    },
  });
  source.input.readOnly = isBuiltIn;

  const pages = [
    { id: "cards", name: "Cards", panel: cardsPanel },
    { id: "tree", name: "Tech tree", panel: techPanel },
    { id: "hand", name: "Sample hand", panel: hand.panel },
    { id: "simulate", name: "Simulate", panel: simulate.panel },
    { id: "text", name: "Text", panel: h("div", {}, source.element) },
  ];
  const views = tabs("Views of the deck", pages, (id) => {
    updateAddress({ view: id === "cards" ? null : id });
    if (id === "hand") hand.deal();
    if (id === "simulate") simulate.listOpponents();
  });
  const jump = (/** @type {number} */ line) => {
    views.choose("text");
    source.reveal(line, true);
  };

  /** Continues in a new file, after a built-in deck's first edit or a conflict. @param {Edit} [edit] */
  async function copy(edit) {
    if (isCopying) return;
    isCopying = true;
    try {
      const own = { file, text: draft.state.text };
      const { text } = edit ? /** @type {Study} */ (await send("deck/edit", { ...own, ...edit })) : own;
      const url = await createDeck({ name: baseName(file).replace(/\.deck$/i, ""), text, beside: file });
      draft.abandon();
      go(url);
    } catch (cause) {
      fill(alerts, findings(faultsOf(cause)));
    }
    isCopying = false;
  }

  /** @param {Edit} edit */
  function change(edit) {
    if (isBuiltIn) copy(edit);
    else draft.edit(edit);
  }

  function conflictNotice() {
    if (!draft.conflict) return null;
    const isGone = draft.conflict.text === null;
    const what = `${file} was ${isGone ? "removed" : "changed"} elsewhere, so your edits have not been saved over it.`;
    const choices = [
      button("Save mine as a copy", () => copy(), { class: "button primary" }),
      button(isGone ? "Write it again" : "Use the file's version", () => draft.useFileVersion()),
    ];
    return h("div", { class: "notice stack" }, h("p", {}, what), h("div", { class: "row" }, choices));
  }

  /** @param {Study} study */
  function drawStudy(study) {
    const { check, stats } = study;
    // A deck is short of cards for most of its making, and the meters say as much: one line each is enough.
    const brief = (/** @type {Finding} */ it) =>
      it.rule?.endsWith("-count") ? { severity: it.severity, message: it.message } : it;
    const found = [...check.violations.map(brief), ...check.warnings, ...check.notes];
    const tally = check.violations.length
      ? count(check.violations.length, "rule") + " broken"
      : check.warnings.length
        ? count(check.warnings.length, "warning")
        : "Ready to play";
    const fillUp =
      check.sizes.some(({ found, required }) => found < required) &&
      button("Fill the rest", () => change({ edit: "fill" }), { class: "chip" });
    fill(
      status,
      h("div", { class: "meters" }, meters(check.sizes)),
      h("p", { class: "row" }, verdictBadge(check.verdict), h("span", { class: "quiet" }, tally), fillUp),
    );
    fill(
      list,
      findings(found, { file, jump }),
      chosenSetWarnings(study.set),
      stats && stats.curve.length > 0 && curve(stats.curve),
      lines(study, change),
    );
    if (cards?.set.stamp !== study.set.stamp)
      fill(cardsPanel, (cards = cardPicker(study, change, left)).element);
    cards.update(study);
  }

  /** Tells a screen reader, and a phone whose list is out of sight, what an edit did. @param {Study} before @param {Study} now */
  function announce(before, now) {
    const held = (/** @type {Study} */ study, /** @type {string} */ name) =>
      study.listing.find((line) => line.name === name)?.count ?? 0;
    const names = new Set([...before.listing, ...now.listing].map(({ name }) => name));
    const changed = [...names].filter((name) => held(before, name) !== held(now, name));
    if (changed.length === 1)
      toast(`${held(now, changed[0])} × ${changed[0]}. The deck is ${now.check.verdict}.`);
  }

  function draw() {
    const { study, history, state } = draft;
    const name = study?.name ?? baseName(file);
    fill(saved, isBuiltIn ? "Built in: an edit makes a copy" : saveState(draft));
    [undo.disabled, redo.disabled] = [!history.undo.length && !state.queue.length, !history.redo.length];
    source.write(state.text);
    const errors = [...draft.faults, ...draft.blocked];
    // An alert is read out whenever it is written, so it is written only when it changes.
    if (alerted !== (alerted = JSON.stringify([errors, draft.conflict])))
      fill(alerts, conflictNotice(), findings(errors, { file, jump }));
    const found = study ? [...study.check.violations, ...study.check.warnings] : draft.faults;
    source.annotate(found.filter((finding) => finding.file === file));
    if (study === drawn) return;
    if (drawn && study) announce(drawn, study);
    drawn = study;
    setTitle(name);
    fill(title, name);
    side.style.setProperty("--colour", factionColour(study?.check.faction, study?.set));
    fill(techPanel, treePanel(study));
    if (study) return drawStudy(study);
    fill(status, h("p", { class: "row" }, verdictBadge("unreadable")));
    fill(list);
  }

  const title = h("h1");
  const [undo, redo] = [
    iconButton("undo", "Undo", () => draft.undoOrRedo("undo")),
    iconButton("redo", "Redo", () => draft.undoOrRedo("redo")),
  ];
  const tools = [
    isBuiltIn ? button("Make a copy", () => copy()) : [undo, redo],
    iconButton("share", "Share", () => share({ file, text: draft.state.text })),
    iconButton("print", "Print", async () => {
      await draft.sync();
      if (draft.isSaved) go(address("/print", { deck: file }));
      else toast("The deck is not saved yet, and it is the file that is printed.");
    }),
  ];
  fill(head, title, h("p", {}, `${file} · `, saved), h("div", { class: "row" }, tools));
  const fold = button(
    "List and findings",
    () => fold.setAttribute("aria-expanded", String(list.classList.toggle("open"))),
    { class: "button fold", "aria-expanded": false },
  );
  const side = h(
    "section",
    { class: "deck-side", "aria-label": "The deck" },
    head,
    status,
    alerts,
    fold,
    list,
  );

  const shortcut = (/** @type {KeyboardEvent} */ event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    draft.undoOrRedo(key === "y" || event.shiftKey ? "redo" : "undo");
  };
  addEventListener("keydown", shortcut, { signal: left });
  acceptDrops(importer(about), left);
  acceptPastes(importer(about), left);
  draft.changed = () => left.aborted || draw();
  draft.watch(left);
  draw();
  views.choose(draft.study ? params.get("view") : "text");
  return h(
    "div",
    { class: "page builder" },
    side,
    h(
      "div",
      { class: "deck-main" },
      views.bar,
      pages.map(({ panel }) => panel),
    ),
  );
}
