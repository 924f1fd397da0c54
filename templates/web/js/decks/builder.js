// The Decks screen with a deck open.

import { address, get, send } from "../api.js";
import { fill, h, isTyping } from "../dom.js";
import { onChange } from "../live.js";
import { iconButton, tabs, toast } from "../parts/controls.js";
import { editor } from "../parts/editor.js";
import { acceptDrops, acceptPastes, baseName } from "../parts/files.js";
import { go, setTitle, updateAddress } from "../route.js";
import { treePanel } from "./charts.js";
import { Draft } from "./draft.js";
import { handPanel } from "./hand.js";
import { offerToMerge } from "./import.js";
import { askToRename, copyDeck, deleteDeck, whenSaved } from "./manage.js";
import { cardPicker } from "./picker.js";
import { DeckRecords } from "./records.js";
import { share } from "./share.js";
import { deckSide } from "./side.js";
import { simulatePanel } from "./simulate.js";

/** @import { MakeEdit } from "./list.js" */
/** @import { Count } from "./records.js" */

/** Keys that are pressed within this time of each other are undone together. */
const BURST_MS = 1500;
const POLL_MS = 2000;

/** Tells a screen reader, and a phone whose list is out of sight, what an edit did. @param {Count[]} before @param {Count[]} now */
function announce(before, now) {
  const [was, is] = [before, now].map((counts) => new Map(counts.map(([name, count]) => [name, count])));
  const changed = [...new Set([...was.keys(), ...is.keys()])].filter(
    (name) => was.get(name) !== is.get(name),
  );
  if (changed.length === 1) toast(`${is.get(changed[0]) ?? 0} × ${changed[0]}`);
}

/** Keeps a draft in step with its file, its cards and other tabs. @param {Draft} draft @param {AbortSignal} left */
function follow(draft, left) {
  const timer = setInterval(() => (document.hidden && draft.isSaved) || draft.poll(), POLL_MS);
  left.addEventListener("abort", () => clearInterval(timer));
  addEventListener("storage", () => draft.takeUp(), { signal: left });
  addEventListener("beforeunload", (event) => draft.isKept || event.preventDefault(), { signal: left });
  onChange(() => draft.recheck(), left);
}

/** @type {Page} */
export async function builderPage(about, params, left) {
  const records = new DeckRecords(about);
  let file = params.get("deck") ?? "";
  records.upgrade(file);
  const draft = await Draft.open(file, { records, get, send, now: Date.now });
  left.throwIfAborted();
  const [cardsPanel, techPanel] = [h("div"), h("div", { class: "stack" })];
  const [hand, simulate] = [handPanel(draft, left), simulatePanel(draft, left)];
  /** @type {ReturnType<typeof cardPicker> | undefined} */
  let cards;
  let [lastKey, studied] = [0, ""];

  const source = editor({
    label: "The deck's file",
    changed(text) {
      draft.write(text, Date.now() - lastKey > BURST_MS);
      lastKey = Date.now();
    },
  });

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

  /** @type {MakeEdit} */
  function change(edit, kind) {
    const before = draft.counts;
    lastKey = 0;
    draft.edit({ edit, kind });
    announce(before, draft.counts);
  }

  function draw() {
    const { study, state, counts } = draft;
    if (file !== draft.file) {
      updateAddress({ deck: (file = draft.file) });
      toast(`Saved as ${file}`);
    }
    side.draw();
    simulate.update();
    [undo.disabled, redo.disabled, remove.disabled] = [
      !draft.can("undo"),
      !draft.can("redo"),
      draft.isBuiltIn,
    ];
    source.write(state.text);
    const found = study ? [...study.check.violations, ...study.check.warnings] : draft.faults;
    source.annotate(found.filter((finding) => finding.line));
    if (study && !cards) fill(cardsPanel, (cards = cardPicker(study, change, left)).element);
    cards?.update(counts, study);
    if (studied === (studied = JSON.stringify([study?.text, study?.set.stamp]))) return;
    setTitle(study?.name ?? baseName(file));
    fill(techPanel, treePanel(study));
  }

  const [undo, redo, remove] = [
    iconButton("undo", "Undo", () => draft.undoOrRedo("undo")),
    iconButton("redo", "Redo", () => draft.undoOrRedo("redo")),
    iconButton("bin", "Delete", () => whenSaved(draft, () => deleteDeck(draft, about))),
  ];
  const tools = [
    [undo, redo],
    iconButton("design", "Rename", () => askToRename(draft)),
    iconButton("copy", "Make a copy", () => whenSaved(draft, () => copyDeck(draft))),
    remove,
    iconButton("share", "Share", () => share(draft)),
    iconButton("print", "Print", () =>
      whenSaved(draft, async () => go(address("/print", { deck: draft.file }))),
    ),
  ];
  const side = deckSide({ draft, tools, change, jump });

  const shortcut = (/** @type {KeyboardEvent} */ event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    draft.undoOrRedo(key === "y" || event.shiftKey ? "redo" : "undo");
  };
  addEventListener("keydown", shortcut, { signal: left });
  acceptDrops((list) => offerToMerge(list, draft, about), left);
  acceptPastes((list) => offerToMerge(list, draft, about), left);
  draft.changed = () => left.aborted || draw();
  follow(draft, left);
  draw();
  views.choose(draft.study ? params.get("view") : "text");
  const main = h(
    "div",
    { class: "deck-main" },
    views.bar,
    pages.map(({ panel }) => panel),
  );
  return h("div", { class: "page builder" }, side.element, main);
}
