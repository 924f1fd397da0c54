// Buttons and dialogs that ask something of the server: each works once at a time, and shows why it failed.

import { faultsOf } from "../api.js";
import { fill, h } from "../dom.js";
import { button, dialog } from "./controls.js";
import { findings } from "./findings.js";

/** @param {HTMLElement} control @param {Element} errors @param {() => Promise<unknown>} act */
export async function attempt(control, errors, act) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  fill(errors);
  try {
    await act();
  } catch (cause) {
    fill(errors, findings(faultsOf(cause)));
  }
  control.removeAttribute("aria-busy");
}

/** @param {Child} label @param {Element} errors @param {() => Promise<unknown>} act @param {Attributes} more */
export function actionButton(label, errors, act, more = {}) {
  /** @type {HTMLButtonElement} */
  const control = button(label, () => attempt(control, errors, act), more);
  return control;
}

/**
 * A dialog with one main action, which closes it unless it fails.
 * @param {string} title @param {Child} fields @param {string} action @param {() => Promise<unknown>} act
 * @param {(errors: Element) => Child} [others] makes its other buttons
 */
export function ask(title, fields, action, act, others) {
  const [errors, submit] = [h("div", { role: "alert" }), h("button", { class: "button primary" }, action)];
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(submit, errors, () => act().then(() => element.close()));
  };
  const buttons = h("div", { class: "row" }, submit, others?.(errors));
  const element = dialog(title, h("form", { class: "stack", onsubmit }, fields, errors, buttons));
  return element;
}
