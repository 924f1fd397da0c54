// Completion of verbs and names in the log.

import { get, latest } from "../api.js";
import { fill, h } from "../dom.js";
import { ROW } from "../parts/editor.js";

/** @import { Editor } from "../parts/editor.js" */
/** @typedef {{ word: string, aside: string, typed: number }} Offer `typed` letters before the caret are replaced */
/** @typedef {{ verbs: Verb[], names: string[], set: SetInfo | null }} Vocabulary */

const MOST = 8;

/** The length of the longest run of last words that begins a name. @param {string} line @param {string} name */
function begun(line, name) {
  const starts = [0, ...[...line.matchAll(/[ ,"]/g)].map((gap) => gap.index + 1)];
  const start = starts.find((at) => name.toLowerCase().startsWith(line.slice(at).toLowerCase()));
  return line.length - (start ?? line.length);
}

/** @param {string} line up to the caret @param {Vocabulary} vocabulary @param {AbortSignal} signal @returns {Promise<Offer[]>} */
async function offersFor(line, { verbs, names, set }, signal) {
  if (/(^|\s)#/.test(line) || !line.trim()) return [];
  const first = /^\s*(?:\S+:\s*)?(\p{L}*)$/u.exec(line)?.[1];
  const wanted = { typed: line.slice(-200), set: set?.name };
  const cards =
    first === undefined && set
      ? /** @type {Completions} */ (await get("cards/names", wanted, signal)).names
      : [];
  const words =
    first === undefined
      ? [...names.map((word) => ({ word, aside: "" })), ...cards.map((word) => ({ word, aside: "card" }))]
      : verbs.map(({ word, form }) => ({ word, aside: form ?? "" }));
  const offers = words.map((offer) => ({ ...offer, typed: begun(first ?? line, offer.word) }));
  const longest = Math.max(1, ...offers.map(({ typed }) => typed));
  return offers.filter(({ typed, word }) => typed === longest && typed < word.length).slice(0, MOST);
}

/** @param {Editor} editor @param {() => Vocabulary} vocabulary @param {AbortSignal} left */
export function complete({ input, element, caretLine }, vocabulary, left) {
  const list = h("ul", {
    class: "completions",
    id: "completions",
    role: "listbox",
    "aria-label": "Completions",
    hidden: true,
  });
  /** @type {Offer[]} */
  let offers = [];
  // Enter ends the line, unless an offer was chosen with the arrows: `at` should not become a card's name.
  let [chosen, isPicked, isAccepting] = [0, false, false];
  const before = () => input.value.slice(0, input.selectionStart).replace(/^[^]*\n/, "");

  /** @param {Offer[]} now */
  function show(now, at = 0) {
    [offers, chosen, isPicked] = [now, at, false];
    list.hidden = !offers.length;
    if (offers.length) input.setAttribute("aria-activedescendant", `completion-${chosen}`);
    else input.removeAttribute("aria-activedescendant");
    const top = caretLine() * ROW - input.scrollTop;
    list.classList.toggle("above", top > input.clientHeight / 2);
    list.style.setProperty("--top", `${top}px`);
    list.style.setProperty("--column", String(before().length - (offers[0]?.typed ?? 0)));
    fill(
      list,
      offers.map((offer, at) => {
        const onmousedown = (/** @type {Event} */ event) => accept(offer, event);
        return h(
          "li",
          { role: "option", id: `completion-${at}`, "aria-selected": at === chosen, onmousedown },
          offer.word,
          h("small", {}, offer.aside),
        );
      }),
    );
  }

  /** @param {Offer} offer @param {Event} event */
  function accept({ word, typed }, event) {
    event.preventDefault();
    input.setSelectionRange(input.selectionStart - typed, input.selectionStart);
    isAccepting = true;
    // The one way to edit a text area that its own undo knows of.
    document.execCommand("insertText", false, `${word} `);
    isAccepting = false;
  }

  let isWanted = false;
  const suggest = latest(
    async (signal) => show(isWanted ? await offersFor(before(), vocabulary(), signal) : []),
    () => show([]),
    left,
  );
  const dismiss = () => {
    isWanted = false;
    suggest();
  };

  input.addEventListener("input", (event) => {
    show([]);
    isWanted =
      !isAccepting && event instanceof InputEvent && /^insert(Composition)?Text$/.test(event.inputType);
    suggest();
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: offers.length - 1 }[event.key];
    if (!offers.length || event.shiftKey) return;
    if (step !== undefined) {
      event.preventDefault();
      show(offers, (chosen + step) % offers.length);
      isPicked = true;
    } else if (event.key === "Tab" || (event.key === "Enter" && isPicked)) accept(offers[chosen], event);
    else if (/^(Escape|Arrow|Home|End|Page)/.test(event.key)) dismiss();
  });
  input.addEventListener("blur", dismiss);
  input.addEventListener("click", dismiss);
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  element.append(list);
}
