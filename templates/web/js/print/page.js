// The Print screen. Its address is the job, and the same settings go to the server.

import { address, get, getFile, latest, Refusal } from "../api.js";
import { listDecks } from "../decks/library.js";
import { count, fill, h } from "../dom.js";
import { onChange } from "../live.js";
import { attempt } from "../parts/actions.js";
import { download } from "../parts/files.js";
import { findings } from "../parts/findings.js";
import { icon } from "../parts/icons.js";
import { localPaper } from "../parts/paper.js";
import { updateAddress } from "../route.js";
import { printForm, SETTINGS } from "./form.js";
import { sheets, warnings } from "./preview.js";

const hint = (/** @type {Child[]} */ ...words) => h("p", { class: "dropzone" }, words);

/** @type {Page} */
export async function printPage(about, params, left) {
  const settings = Object.fromEntries(SETTINGS.map((key) => [key, params.get(key)]));
  settings.paper ??= localPaper(about);
  const job = { deck: new Set(params.getAll("deck")), card: new Set(params.getAll("card")), settings };
  const [preview, errors] = [h("div", { class: "stack" }), h("div", { role: "alert" })];
  const total = h("p", { class: "quiet", role: "status" });
  const save = h("a", { class: "button primary large" }, icon("download"), "Download the PDF");
  /** The job on screen, with the stamp of its PDF. @type {Params | null} */
  let previewed = null;
  let drawn = "";

  /** @param {Child} content @param {Params | null} printable */
  function show(content, printable = null, words = "") {
    previewed = printable;
    if (printable) save.href = address("/api/print.pdf", printable);
    else save.removeAttribute("href");
    preview.removeAttribute("aria-busy");
    fill(total, words);
    // Sheets that are the same stay, so that they do not blink.
    if (!printable || drawn !== save.href) fill(preview, content);
    drawn = printable ? save.href : "";
  }

  const make = latest(
    async (signal) => {
      /** @type {Params} */
      const asked = { deck: [...job.deck], card: [...job.card], ...settings };
      updateAddress({ ...asked, paper: settings.paper === localPaper(about) ? null : settings.paper });
      if (!job.deck.size && !job.card.size && settings.q === null && !settings.aid) {
        const all = address("/print", { ...asked, q: "" });
        return show(hint("Tick a deck, or ", h("a", { href: all }, "print one of every card"), "."));
      }
      /** @type {PrintSummary} */
      const summary = await get("print", asked, signal);
      const { cards, pages, stamp, set } = summary;
      if (!pages)
        return show([
          warnings(summary, about),
          hint(`In ${set.origin}, none of these cards has changed since revision ${settings.changed_since}.`),
        ]);
      const words = `${count(cards, "card")} on ${count(pages, "page")}, from ${set.origin}. Print at 100%, not “fit to page”.`;
      show([warnings(summary, about), sheets(asked, summary)], { ...asked, stamp }, words);
    },
    (faults) => show(h("div", { role: "alert" }, findings(faults))),
    left,
  );
  const remake = (delay = 0) => {
    save.removeAttribute("href");
    preview.setAttribute("aria-busy", "true");
    fill(errors);
    make(delay);
  };

  async function saveFile() {
    try {
      const file = await getFile("print.pdf", previewed ?? {});
      download(file.name, file);
    } catch (cause) {
      make();
      if (!(cause instanceof Refusal && cause.status === 409)) throw cause;
      const message =
        "The cards or decks have just changed, so nothing was downloaded. This is the new preview.";
      fill(errors, findings([{ severity: "warning", message }]));
    }
  }
  save.addEventListener("click", (event) => {
    event.preventDefault();
    if (save.href) attempt(save, errors, saveFile);
  });

  const form = printForm(job, about, remake);
  form.update(await listDecks(left));
  const relist = latest(
    async (signal) => form.update(await listDecks(signal)),
    () => {},
    left,
  );
  onChange(() => Promise.all([relist(), make()]), left);
  remake();
  const head = h("div", { class: "page-head" }, total, save);
  return h(
    "div",
    { class: "page print" },
    form.element,
    h("section", { class: "print-preview stack", "aria-label": "Sheets" }, head, errors, preview),
  );
}
