// A pack's only script. The page can be read without it; with it, the cards can be filtered.

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const folded = (/** @type {string} */ text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const cards = [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#cards .faces > li")),
].map((item) => ({
  item,
  text: folded([...item.querySelectorAll("summary, p")].map((part) => part.textContent).join(" ")),
}));

function filter() {
  const chosen = new FormData(form);
  const words = folded(String(chosen.get("words"))).split(/\s+/);
  const menus = ["faction", "kind", "cost"].filter((name) => chosen.get(name));
  for (const { item, text } of cards)
    item.hidden =
      !words.every((word) => text.includes(word)) ||
      menus.some((name) => item.dataset[name] !== chosen.get(name));
  const shown = cards.filter(({ item }) => !item.hidden).length;
  form.querySelector("output")?.replaceChildren(`${shown} ${shown === 1 ? "card" : "cards"}`);
}

/** Some browsers will not save a long `data:` address, and all will save a blob. @param {HTMLAnchorElement} link */
function useBlob(link) {
  const letters = atob(link.href.slice(link.href.indexOf(",") + 1));
  const bytes = Uint8Array.from({ length: letters.length }, (_, at) => letters.charCodeAt(at));
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/pdf" }));
}

form.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLImageElement)
    target.parentElement?.querySelector("details")?.toggleAttribute("open");
  if (!(target instanceof HTMLAnchorElement)) return;
  if (target.protocol === "data:") return useBlob(target);
  const card = target.hash.startsWith("#card-") ? document.getElementById(target.hash.slice(1)) : null;
  card?.querySelector("details")?.toggleAttribute("open", true);
  if (card?.hidden) {
    form.reset();
    filter();
  }
});
for (const time of document.querySelectorAll("time"))
  time.textContent = new Date(time.dateTime).toLocaleDateString(undefined, { dateStyle: "medium" });
filter();
