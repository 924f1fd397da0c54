// A deck as a link, a share code or a file.

import { address, latest, Refusal, send } from "../api.js";
import { fill, h } from "../dom.js";
import { button, dialog, segments } from "../parts/controls.js";
import { baseName, download } from "../parts/files.js";
import { findings } from "../parts/findings.js";
import { icon } from "../parts/icons.js";

/** @import { Draft } from "./draft.js" */

const FORMATS = [
  ["code", "Code"],
  ["link", "Link"],
  ["deck", "Text"],
  ["md", "Markdown"],
  ["csv", "CSV"],
  ["json", "JSON"],
];

/** @param {Draft} draft */
export function share(draft) {
  let format = "code";
  const [text, errors] = [
    h("textarea", { rows: 8, readonly: true, "aria-label": "The deck" }),
    h("div", { role: "alert" }),
  ];
  const note = h(
    "p",
    { class: "quiet", hidden: true },
    "The link holds the deck. It opens wherever this address reaches a server with the same cards, and can be pasted into any other.",
  );
  const offer = (/** @type {string} */ value) => {
    text.value = value;
    copy.disabled = save.disabled = !value;
    fill(copy, "Copy");
  };
  const write = latest(
    async (signal) => {
      await draft.sync();
      if (draft.state.queue.length)
        throw new Refusal(0, {
          errors: [
            ...draft.faults,
            ...draft.blocked,
            { severity: "error", message: "some edits are not in the deck's text yet" },
          ],
        });
      const deck = { file: draft.file, text: draft.state.text, format: format === "link" ? "code" : format };
      const written = /** @type {PlainText} */ (await send("deck/export", deck, { signal })).text;
      offer(format === "link" ? location.origin + address("/decks", { code: written.trim() }) : written);
      fill(errors);
    },
    (faults) => fill(errors, findings(faults)),
  );
  const copyText = () => {
    // Unlike the clipboard's own interface, this also works on a phone that came in by plain HTTP.
    text.select();
    fill(copy, document.execCommand("copy") ? "Copied" : "Selected");
  };
  const copy = button("Copy", copyText, { class: "button primary" });
  const choose = (/** @type {string} */ chosen) => {
    [format, note.hidden] = [chosen, chosen !== "link"];
    offer("");
    write();
  };
  const name = () =>
    `${baseName(draft.file).replace(/\.deck$/i, "")}.${["code", "link"].includes(format) ? "txt" : format}`;
  const save = button([icon("download"), "Download"], () => download(name(), text.value));
  const buttons = h("div", { class: "row" }, copy, save);
  dialog(
    "Share this deck",
    h("div", { class: "stack" }, segments("Form", FORMATS, format, choose), text, errors, buttons, note),
  );
  choose(format);
}
