// Building the page. Text only ever becomes a text node, never markup.

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : String(child)];
}

/** @template {HTMLElement | SVGElement} E @param {E} element @param {Attributes} attributes @param {Child} children */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value === null || value === undefined) continue;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, String(value));
    else element.toggleAttribute(name, value);
  }
  for (const node of nodes(children)) element.append(node);
  return element;
}

/**
 * An element. `onclick` and its like are listeners, and `--name` is a custom property.
 * @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces what an element holds. The focus goes to whatever has the same `data-key` as before,
 * and parts marked `data-scrolls` stay scrolled as far.
 * @param {Element} parent @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  const scrolled = [...parent.querySelectorAll("[data-scrolls]")].map((part) => part.scrollLeft);
  parent.replaceChildren(...nodes(children));
  if (scrolled.some(Boolean))
    parent.querySelectorAll("[data-scrolls]").forEach((part, at) => (part.scrollLeft = scrolled[at] ?? 0));
  const successor = key
    ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`)
    : focused?.isConnected && focused;
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} number @param {string} noun */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** A moment as the reader's own clock shows it. @param {string} moment such as `2026-03-01T18:30:00Z` */
export function localTime(moment) {
  return new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Whether a key press belongs to a field or a dialog, and so is no shortcut. @param {KeyboardEvent} event */
export function isTyping(event) {
  const fields = "input:not([type=checkbox]), textarea, select, dialog";
  return event.target instanceof Element && event.target.closest(fields) !== null;
}
