// The frame around the four screens: the navigation, the theme and the server's messages.

import { faultsOf, get } from "./api.js";
import { cardsPage } from "./cards.js";
import { builderPage } from "./decks/builder.js";
import { libraryPage } from "./decks/library.js";
import { byId, count, fill, h, isTyping } from "./dom.js";
import { judgePage } from "./judge/page.js";
import { load, store } from "./storage.js";
import { findings, setWarnings } from "./parts/findings.js";
import { icon } from "./parts/icons.js";
import { printPage } from "./print.js";
import { go, setTitle, updateAddress } from "./route.js";

/** @type {Page} */
const decksPage = (about, address, left) =>
  (address.has("deck") ? builderPage : libraryPage)(about, address, left);

const SCREENS = /** @type {const} */ ([
  { path: "cards", name: "Cards", page: cardsPage },
  { path: "decks", name: "Decks", page: decksPage },
  { path: "print", name: "Print", page: printPage },
  { path: "judge", name: "Judge", page: judgePage },
]);

/** @type {About | undefined} */
let about;
let screen = new AbortController();

async function loadAbout() {
  /** @type {About} */
  const answer = await get("about");
  fill(byId("origin"), `${count(answer.set.cards, "card")} · ${answer.set.origin}`);
  if (answer.errors.length) {
    const why = "The cards could not be read again, so these are the earlier ones.";
    byId("alerts").append(h("p", {}, why), findings(answer.errors));
  }
  const warnings = [answer.warnings.length > 0 && findings(answer.warnings), setWarnings(answer.set)];
  byId("alerts").append(...warnings.filter((part) => part !== false));
  return answer;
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
    h("a", { href: `/${path}`, "aria-current": path === current.path ? "page" : null }, icon(path), name),
  );
  fill(byId("screens"), links);
  setTitle(current.name);
  /** @type {Child} */
  let content;
  try {
    about ??= await loadAbout();
    content = await current.page(about, new URLSearchParams(location.search), signal);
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

addEventListener("popstate", () => show(false));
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
