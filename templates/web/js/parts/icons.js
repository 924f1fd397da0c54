// Line drawings on a grid of 24.

import { svg } from "../dom.js";

const PATHS = {
  cards:
    "M8 3h11a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM4 7v13a2 2 0 0 0 2 2h10M13.5 8l2.5 3-2.5 3L11 11z",
  design: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4M14 20h6",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  decks: "M12 3l9 5-9 5-9-5zM3 12l9 5 9-5M3 16l9 5 9-5",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z",
  judge: "M12 3v18M7 21h10M4 7h16M6 7l-3.5 8a3.5 2.5 0 0 0 7 0zM18 7l-3.5 8a3.5 2.5 0 0 0 7 0z",
  play: "M7 4l13 8-13 8z",
  more: "M4 7h16M4 12h16M4 17h16",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zv18M12 8l5-3M12 13l8-5M12 18l9-5",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 21 21",
  filter: "M4 6h16M7 12h10M10 18h4",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6 6 18",
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "M15 14l5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  share: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  flag: "M5 21V4M5 4h14l-3 4.5 3 4.5H5",
  info: "M12 11v7M12 6.5v.5",
  reverse: "M8 4v16M4 16l4 4 4-4M16 20V4M12 8l4-4 4 4",
  legal: "M4 13l5 5L20 6",
  illegal: "M6 6l12 12M18 6 6 18",
  undecided: "M8 9a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3M12 19.5v.5",
  unreadable: "M12 4v10M12 19v.5",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
}
