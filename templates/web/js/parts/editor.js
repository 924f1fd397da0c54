// A text area with line numbers, colour, and findings on their lines.
// The area's own letters are invisible: the rows behind it, of which only those in view exist, show them.

import { fill, h } from "../dom.js";

/** In pixels, as in the style sheet. */
export const ROW = 24;

/** @param {string} line */
function coloured(line) {
  const [, indent, verb, rest, comment] = /^(\s*)([^\s#]*)(.*?)((?:^|(?<=\s))#.*)?$/s.exec(line) ?? [];
  return [
    indent,
    h("span", { class: "verb" }, verb),
    rest,
    comment && h("span", { class: "comment" }, comment),
  ];
}

/** @param {{ label: string, placeholder?: string, changed: (text: string) => void, moved?: (line: number) => void }} options */
export function editor({ label, placeholder, changed, moved }) {
  const plain = {
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
  };
  const input = h("textarea", { "aria-label": label, placeholder, ...plain });
  const rows = h("div", { class: "rows", "aria-hidden": true });
  const element = h("div", { class: "editor" }, rows, input);
  /** @type {Map<number, Finding>} */
  let notes = new Map();
  let [lines, current] = [[""], 0];

  function paint() {
    const first = Math.floor(input.scrollTop / ROW);
    const inView = lines.slice(first, first + Math.ceil(input.clientHeight / ROW) + 1);
    rows.style.setProperty("--top", `${first * ROW - input.scrollTop}px`);
    rows.style.setProperty("--left", `${-input.scrollLeft}px`);
    fill(
      rows,
      inView.map((line, at) => {
        const [number, note] = [first + at + 1, notes.get(first + at + 1)];
        const aside =
          note &&
          h("span", { class: "aside" }, [note.rule, note.label ?? note.message].filter(Boolean).join(": "));
        return h(
          "div",
          { class: `${note?.severity ?? ""} ${number === current ? "current" : ""}` },
          h("b", {}, number),
          h("span", { class: "line" }, coloured(line), aside),
        );
      }),
    );
  }

  const reread = () => {
    lines = input.value.split("\n");
    paint();
  };
  const caretLine = () => input.value.slice(0, input.selectionStart).split("\n").length;
  const endOf = (/** @type {number} */ line) => lines.slice(0, line).join("\n").length;

  input.addEventListener("input", () => {
    reread();
    changed(input.value);
  });
  input.addEventListener("scroll", paint);
  input.addEventListener("click", () => moved?.(caretLine()));
  input.addEventListener(
    "keyup",
    (event) => /^(Arrow|Page|Home|End)/.test(event.key) && moved?.(caretLine()),
  );
  new ResizeObserver(paint).observe(input);

  return {
    element,
    input,
    caretLine,
    endOf,
    lineCount: () => lines.length,
    /** @param {string} text */
    write(text) {
      if (input.value === text) return;
      input.value = text;
      reread();
    },
    /** The first finding of a line is the one shown. @param {Finding[]} found */
    annotate(found) {
      notes = new Map(found.toReversed().map((finding) => [finding.line ?? 0, finding]));
      paint();
    },
    /** @param {number} line */
    scrollTo(line) {
      input.scrollTop = (line - 1) * ROW - input.clientHeight / 2;
    },
    /** Marks a line, or none for 0, and scrolls to it if it is out of sight. @param {number} line */
    reveal(line, withCaret = false) {
      current = line;
      if (withCaret) {
        input.setSelectionRange(endOf(line), endOf(line));
        input.focus();
      }
      const top = (line - 1) * ROW;
      const isHidden = top < input.scrollTop - ROW / 2 || top + ROW > input.scrollTop + input.clientHeight;
      if (line && isHidden) input.scrollTop = top - input.clientHeight / 2;
      paint();
    },
  };
}

/** @typedef {ReturnType<typeof editor>} Editor */
