// The Design screen: bringing cards in, checking and balancing them, their revisions, and sending them out.

import { h } from "../dom.js";
import { onChange } from "../live.js";
import { tabs } from "../parts/controls.js";
import { acceptDroppedFiles } from "../parts/files.js";
import { icon } from "../parts/icons.js";
import { updateAddress } from "../route.js";
import { balancePanel } from "./balance.js";
import { bringPanel } from "./bring.js";
import { checkPanel } from "./check.js";
import { editorPage } from "./editor.js";
import { takeHandedFiles } from "./handover.js";
import { revisionsPanel } from "./revisions.js";
import { sendPanel } from "./send.js";

/** @type {Page} */
export async function designPage(about, params, left) {
  if (["card", "copy", "new"].some((key) => params.has(key))) return editorPage(about, params, left);
  const bring = bringPanel(about, left);
  const pages = [
    { id: "bring", name: "Bring", ...bring },
    { id: "check", name: "Check", ...checkPanel(about, left) },
    { id: "balance", name: "Balance", ...balancePanel(about, left) },
    { id: "revisions", name: "Revisions", ...revisionsPanel(about, left) },
    { id: "send", name: "Send out", ...sendPanel(about, left) },
  ];
  const refresh = () => pages.find(({ panel }) => !panel.hidden)?.refresh();
  const views = tabs("Steps of the design", pages, (id) => {
    updateAddress({ view: id === "bring" ? null : id });
    refresh();
  });
  acceptDroppedFiles((files) => {
    views.choose("bring");
    bring.take(files);
  }, left);
  onChange(refresh, left);
  views.choose(params.get("view"));
  bring.take(takeHandedFiles());
  const add = h("a", { class: "button", href: "/design?new" }, icon("plus"), "New card");
  const head = h("div", { class: "page-head" }, h("h1", {}, "Design"), add);
  return h(
    "div",
    { class: "page design" },
    head,
    views.bar,
    pages.map(({ panel }) => panel),
  );
}
