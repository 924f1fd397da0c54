// The card editor: a card's fields beside its live face.

import { address, faultsOf, send, uploadLarge } from "../api.js";
import { fill, h } from "../dom.js";
import { onChange } from "../live.js";
import { actionButton, attempt } from "../parts/actions.js";
import { button, field, select, toast } from "../parts/controls.js";
import { acceptDroppedFiles, chooseFiles, isPicture } from "../parts/files.js";
import { findings } from "../parts/findings.js";
import { icon } from "../parts/icons.js";
import { setTitle, updateAddress } from "../route.js";
import { CardDraft } from "./card-draft.js";
import { cardForm } from "./card-form.js";
import { conflictNotice, conversionNotice } from "./editor-notices.js";
import { handOver, takeHandedFiles } from "./handover.js";
import { proofFace } from "./proof.js";
import { sentenceList } from "./sentences.js";

/** Runs `work` now or, if it is under way, once more when it ends. So a drag is shown as it goes. @param {() => Promise<void>} work */
function coalesced(work) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    for (isRunning = true; isWanted; await work()) isWanted = false;
    isRunning = false;
  };
}

/** @param {CardDraft} draft */
function saveState({ name, file, isChanged, isKept, isEditable }) {
  if (!isEditable) return "This card cannot be changed here";
  if (isChanged) return isKept ? "Not saved yet: kept in this browser" : "Not saved: keep this tab open";
  return name === null ? "Not saved yet" : `Saved in ${file}`;
}

/** @type {Page} */
export async function editorPage(about, params, left) {
  const draft = await CardDraft.open(params, about);
  left.throwIfAborted();
  const [title, status] = [h("h1"), h("p", { role: "status" })];
  const [notices, errors] = [h("div", { class: "stack", role: "alert" }), h("div", { role: "alert" })];
  const [sentences, printing, destination] = [h("div"), h("div"), h("div")];
  const note = h("input", {
    type: "text",
    "aria-label": "A note on this revision",
    placeholder: "A note on this revision",
    hidden: about.is_chosen,
  });
  let [noticed, said, isRetired] = ["", "", false];

  const prove = coalesced(async () => {
    const { file, name, isEditable, card } = draft;
    try {
      /** @type {CardProof} */
      const proof = await send("card/proof", {
        file,
        name,
        values: isEditable || name === null ? card : null,
      });
      face.show(proof, isEditable);
      // A new card has no name yet, which is no fault until it is saved.
      fill(
        printing,
        findings(form.annotate(proof.findings.filter(({ column }) => column !== "name" || card.name))),
      );
      const source = card.plays_as?.trim() ? "plays_as" : "text";
      // Buttons that are the same stay, so that no click on one is lost.
      if (said !== (said = JSON.stringify([proof.sentences, source])))
        fill(sentences, sentenceList(proof.sentences, source, change));
    } catch (cause) {
      fill(printing, findings(faultsOf(cause)));
    }
  });

  function draw() {
    if (left.aborted) return;
    const { name, original, conflict, source, isEditable, isChanged } = draft;
    isRetired &&= name === null;
    setTitle(name ?? "New card");
    fill(title, name ?? (isRetired ? `${draft.values.name} is retired` : "New card"));
    updateAddress({ card: name, copy: original, new: name === null && original === null ? "" : null });
    form.write(draft.values);
    form.element.disabled = !isEditable;
    if (status.textContent !== saveState(draft)) fill(status, saveState(draft));
    const label = isRetired ? "Put it back" : "Save";
    if (save.textContent !== label) fill(save, label);
    save.disabled = !isEditable || conflict !== null || (name !== null && !isChanged);
    discard.disabled = !isChanged;
    copy.hidden = retire.hidden = name === null;
    retire.disabled = !isEditable || conflict !== null;
    copy.href = address("/design", { copy: name });
    if (
      noticed !==
      (noticed = JSON.stringify([conflict, name, isEditable, source.file, source.files, source.is_starter]))
    ) {
      fill(notices, conflictNotice(draft, draw), conversionNotice(draft));
      const files = select(
        source.files.map((file) => [file, file]),
        draft.file,
        (file) => (draft.file = file) && prove(),
      );
      fill(destination, name === null && isEditable && field("Goes in", files));
    }
    prove();
  }

  /** @param {string} name @param {string} value */
  function change(name, value) {
    draft.set(name, value);
    fill(errors);
    draw();
  }

  async function store(retires = false) {
    const saved = await draft.save(note.value, retires);
    isRetired = retires && saved !== null;
    draw();
    if (!saved) return notices.scrollIntoView({ block: "nearest" });
    note.value = "";
    toast(
      `${retires ? "Taken out of" : "Saved in"} ${draft.file}${saved.revision ? `: revision ${saved.revision}` : ""}`,
    );
  }

  /** @param {File[]} files */
  function takeFiles(files) {
    if (!files.every(isPicture)) return handOver(files, "/design");
    if (!draft.isEditable) return toast("This card cannot be changed here.");
    return attempt(chooseArt, errors, async () => {
      /** @type {KeptPicture} */
      const kept = await uploadLarge("card/art", files[0], about, {
        params: { name: files[0].name, file: draft.file },
      });
      draft.setArtFocus("");
      change("art", kept.file);
    });
  }

  const face = proofFace((focus) => {
    draft.setArtFocus(focus);
    draw();
  });
  const pictures = { accept: "image/png,image/jpeg,image/webp,image/svg+xml" };
  const chooseArt = button([icon("upload"), "Choose or drop a picture"], () =>
    chooseFiles(takeFiles, pictures),
  );
  const form = cardForm({
    changed: change,
    factions: about.set.factions.map(({ name }) => name),
    sentences,
    art: chooseArt,
  });
  const save = h("button", { class: "button primary" });
  const discard = button("Discard", () => {
    draft.discard();
    draw();
  });
  const copy = h("a", { class: "button" }, icon("copy"), "Copy");
  const retire = actionButton([icon("bin"), "Retire"], errors, () => store(true));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!save.disabled) attempt(save, errors, store);
  };

  addEventListener(
    "keydown",
    (event) => (event.ctrlKey || event.metaKey) && event.key === "s" && onsubmit(event),
    { signal: left },
  );
  addEventListener("beforeunload", (event) => draft.isKept || event.preventDefault(), { signal: left });
  acceptDroppedFiles(takeFiles, left);
  onChange(() => draft.refresh().then(draw, (cause) => fill(errors, findings(faultsOf(cause)))), left);
  draw();
  const handed = takeHandedFiles();
  if (handed.length) takeFiles(handed);
  const bar = h(
    "div",
    { class: "action-bar" },
    errors,
    h("div", { class: "row" }, status, note, discard, save),
  );
  return h(
    "div",
    { class: "page design card-editor" },
    h("div", { class: "page-head" }, title, h("div", { class: "row" }, copy, retire)),
    notices,
    h("div", { class: "proof stack" }, face.element, face.controls, printing),
    h("form", { class: "stack", onsubmit }, form.element, destination, bar),
  );
}
