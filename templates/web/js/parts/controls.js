// Buttons, fields, tabs and dialogs.

import { byId, capital, fill, h } from "../dom.js";
import { icon } from "./icons.js";

/** @import { Icon } from "./icons.js" */

/** @param {Child} label @param {() => unknown} onclick @param {Attributes} more */
export function button(label, onclick, more = {}) {
  return h("button", { type: "button", class: "button", onclick, ...more }, label);
}

/** @param {Icon} name @param {string} label @param {() => unknown} onclick @param {Attributes} more */
export function iconButton(name, label, onclick, more = {}) {
  const named = { "aria-label": label, title: label, "data-key": label };
  return button(icon(name), onclick, { class: "button square", ...named, ...more });
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {string[][]} choices each a value and its label @param {string} value
 * @param {(value: string) => unknown} [changed] @param {Attributes} more
 */
export function select(choices, value, changed, more = {}) {
  const options = choices.map(([own, label]) => h("option", { value: own, selected: own === value }, label));
  const element = h("select", more, options);
  element.addEventListener("change", () => changed?.(element.value));
  return element;
}

/**
 * A few choices side by side.
 * @param {string} legend @param {string[][]} choices @param {string} value @param {(value: string) => unknown} changed
 */
export function segments(legend, choices, value, changed) {
  const segment = (/** @type {string[]} */ [own, label]) => {
    const state = { checked: own === value, "data-key": `${legend} ${own}`, onchange: () => changed(own) };
    return h("label", {}, h("input", { type: "radio", name: legend, ...state }), h("span", {}, label));
  };
  return h("fieldset", { class: "segments" }, h("legend", {}, legend), h("div", {}, choices.map(segment)));
}

/** @param {Child} label @param {boolean} checked @param {(checked: boolean) => unknown} changed @param {Attributes} more */
export function checkbox(label, checked, changed, more = {}) {
  const box = h("input", { type: "checkbox", checked, ...more });
  box.addEventListener("change", () => changed(box.checked));
  return h("label", { class: "tick" }, box, label);
}

/** @param {Verdict | NoVerdict} verdict */
export function verdictBadge(verdict) {
  return h("span", { class: `seal ${verdict}` }, icon(verdict), capital(verdict));
}

/**
 * @param {string} label @param {{ id: string, name: string, panel: HTMLElement }[]} pages
 * @param {(id: string) => void} [shown]
 */
export function tabs(label, pages, shown) {
  const buttons = pages.map(({ id, name, panel }) => {
    Object.assign(panel, { id: `panel-${id}`, role: "tabpanel" }).setAttribute(
      "aria-labelledby",
      `tab-${id}`,
    );
    return button(name, () => choose(id), {
      class: null,
      role: "tab",
      id: `tab-${id}`,
      "aria-controls": panel.id,
    });
  });
  const choose = (/** @type {string | null} */ id) => {
    const chosen = pages.find((page) => page.id === id) ?? pages[0];
    pages.forEach((page, at) => {
      page.panel.hidden = page !== chosen;
      buttons[at].tabIndex = page === chosen ? 0 : -1;
      buttons[at].setAttribute("aria-selected", String(page === chosen));
    });
    shown?.(chosen.id);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.stopPropagation();
    const next = buttons.at((buttons.findIndex((tab) => tab === event.target) + step) % buttons.length);
    next?.focus();
    next?.click();
  };
  return {
    bar: h("div", { class: "tabs", role: "tablist", "aria-label": label, onkeydown }, buttons),
    choose,
  };
}

/** Opens a dialog, which is gone once it is closed. @param {string} title @param {Child} content */
export function dialog(title, content, kind = "") {
  const close = iconButton("close", "Close", () => element.close());
  const head = h("div", { class: "dialog-head" }, h("h2", {}, title), close);
  /** @type {HTMLDialogElement} */
  const element = h(
    "dialog",
    { class: kind, "aria-label": title },
    h("div", { class: "dialog-body" }, head, content),
  );
  element.addEventListener("close", () => element.remove());
  // A stray click outside must not throw away what was typed.
  let hasTyping = false;
  element.addEventListener("input", ({ target }) => {
    hasTyping ||= target instanceof Element && target.matches("textarea, input[type=text]");
  });
  element.addEventListener("mousedown", (event) => event.target === element && !hasTyping && element.close());
  document.body.append(element);
  element.showModal();
  element.querySelector("input")?.focus();
  return element;
}

let toastTimer = 0;

/** Shows a message for a moment, and has a screen reader say it. @param {string} message */
export function toast(message) {
  fill(byId("toast"), message);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => fill(byId("toast")), 2500);
}
