// Stepping through a log: the buttons, the slider and the arrow keys.

import { fill, h, isTyping } from "../dom.js";
import { button, iconButton } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

/** @param {(line: number | null) => void} go `null` is the log's end @param {AbortSignal} left */
export function stepper(go, left) {
  /** The lines at which something happens, after the one before them all. @type {number[]} */
  let stops = [];
  /** @type {{ line: number | null, fault: number | null }} */
  let now = { line: null, fault: null };
  const index = () =>
    now.line === null
      ? stops.length - 1
      : Math.max(
          0,
          stops.findLastIndex((stop) => stop <= (now.line ?? 0)),
        );
  const to = (/** @type {number} */ at) =>
    stops.length > 0 && go((now.line = stops[Math.max(0, Math.min(stops.length - 1, at))]));

  const slider = h("input", { type: "range", min: 0, "aria-label": "Place in the log" });
  slider.addEventListener("input", () => to(slider.valueAsNumber));
  const place = h("span", { class: "place" });
  const fault = button([icon("flag"), "Go to the fault"], () => go(now.fault), { class: "button fault" });
  const element = h(
    "div",
    { class: "stepper", role: "group", "aria-label": "Step through the log" },
    iconButton("first", "Start", () => to(0)),
    iconButton("back", "Step back", () => to(index() - 1)),
    iconButton("next", "Step forward", () => to(index() + 1)),
    iconButton("last", "End", () => go(null)),
    slider,
    place,
    fault,
  );
  const arrows = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.altKey && !isTyping(event) && !element.hidden) to(index() + step);
  };
  addEventListener("keydown", arrows, { signal: left });

  return {
    element,
    /** @param {Judged} ruling @param {number | null} line */
    update(ruling, line) {
      const faults = ruling.violations.flatMap((found) => found.line ?? []);
      const lines = [...new Set([...ruling.trace.map((event) => event.line), ...faults])]
        .filter(Boolean)
        .sort((a, b) => a - b);
      stops = lines[0] > 1 ? [lines[0] - 1, ...lines] : lines;
      now = { line, fault: faults[0] ?? null };
      const words = line === null ? "At the end" : `After line ${line}`;
      Object.assign(slider, { max: Math.max(0, stops.length - 1) }).valueAsNumber = Math.max(0, index());
      slider.setAttribute("aria-valuetext", words);
      fill(place, words);
      fault.hidden = now.fault === null;
    },
  };
}
