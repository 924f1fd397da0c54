// The frame around the screens: the navigation, the theme and the server's messages.

import { faultsOf } from "./api.js";
import { cardsPage, lastSearch } from "./cards.js";
import { builderPage } from "./decks/builder.js";
import { libraryPage } from "./decks/library.js";
import { designPage } from "./design/page.js";
import { byId, count, fill, h, isTyping } from "./dom.js";
import { judgePage } from "./judge/page.js";
import { currentAbout, startFollowing } from "./live.js";
import { load, store } from "./storage.js";
import { findings, setWarnings } from "./parts/findings.js";
import { icon } from "./parts/icons.js";
import { gamePage } from "./play/game.js";
import { lobbyPage } from "./play/lobby.js";
import { printPage } from "./print/page.js";
import { go, onNavigation, screenAddress, setTitle, updateAddress } from "./route.js";

/** @type {Page} */
const decksPage = (about, address, left) =>
  (address.has("deck") ? builderPage : libraryPage)(about, address, left);

/** @type {Page} */
const playPage = (about, address, left) => (address.has("game") ? gamePage : lobbyPage)(about, address, left);

const SCREENS = /** @type {const} */ ([
  { path: "cards", name: "Cards", page: cardsPage },
  { path: "design", name: "Design", page: designPage },
  { path: "decks", name: "Decks", page: decksPage },
  { path: "print", name: "Print", page: printPage },
  { path: "play", name: "Play", page: playPage },
  { path: "judge", name: "Judge", page: judgePage },
]);

let screen = new AbortController();
let alerted = "";

/** @param {About} about @param {boolean} isUnhandled */
function showAbout({ set, errors, warnings }, isUnhandled) {
  fill(byId("origin"), `${count(set.cards, "card")} · ${set.origin}`);
  // An alert that is written again is read out again, and folded up.
  if (alerted !== (alerted = JSON.stringify([errors, warnings, set.warnings]))) {
    const why = h("p", {}, "A file that has changed cannot be read, so these are the earlier cards.");
    fill(
      byId("alerts"),
      errors.length > 0 && [why, findings(errors)],
      warnings.length > 0 && findings(warnings),
      setWarnings(set),
    );
  }
  if (isUnhandled && !document.querySelector("dialog")) show(false);
}

/** @param {boolean} isFirst */
async function show(isFirst) {
  screen.abort();
  const { signal } = (screen = new AbortController());
  const [main, current] = [
    byId("screen"),
    SCREENS.find(({ path }) => location.pathname === `/${path}`) ?? SCREENS[0],
  ];
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  const links = SCREENS.map(({ path, name }) =>
    h(
      "a",
      {
        href: path === "cards" && path !== current.path ? lastSearch() : `/${path}`,
        "aria-current": path === current.path ? "page" : null,
      },
      icon(path),
      name,
    ),
  );
  fill(byId("screens"), links);
  setTitle(current.name);
  /** @type {Child} */
  let content;
  try {
    content = await current.page(await currentAbout(), screenAddress().searchParams, signal);
  } catch (cause) {
    const again = h("button", { class: "button", onclick: () => show(false) }, "Try again");
    content = h(
      "div",
      { class: "empty" },
      h("h1", {}, "This cannot be shown"),
      findings(faultsOf(cause)),
      again,
    );
  }
  if (signal.aborted) return;
  fill(main, content);
  scrollTo(0, 0);
  if (!isFirst) main.focus({ preventScroll: true });
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const isPlain = !(
    event.defaultPrevented ||
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey ||
    event.button
  );
  if (!link || !isPlain || link.origin !== location.origin) return;
  if (link.hash) {
    event.preventDefault();
    byId(link.hash.slice(1)).focus();
  } else if (SCREENS.some(({ path }) => link.pathname === `/${path}`)) {
    event.preventDefault();
    go(link.href);
  }
}

function offerThemes() {
  const root = document.documentElement;
  root.dataset.theme = load("theme") ?? "";
  byId("theme").append(icon("theme"));
  byId("theme").addEventListener("click", () => {
    const isDark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    store("theme", (root.dataset.theme = isDark ? "light" : "dark"));
  });
}

onNavigation(() => show(false));
startFollowing(showAbout);
addEventListener("click", followLink);
addEventListener("keydown", (event) => {
  const search = document.querySelector("main input[type=search]");
  if (event.key !== "/" || isTyping(event) || !(search instanceof HTMLInputElement)) return;
  event.preventDefault();
  search.focus();
  search.select();
});
offerThemes();
// The server has given a cookie for the token, which should not end up in a bookmark.
updateAddress({ token: null });
show(true);
