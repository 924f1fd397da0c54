import assert from "node:assert/strict";
import { button, caseText, comes, scenario, shows } from "./harness.js";

scenario("a search follows typing and buttons, and has an address", async (desk) => {
  const page = await desk.open("/");
  const [search, total] = [page.getByRole("searchbox"), page.locator(".total")];
  await search.waitFor();
  await page.keyboard.type("/grena");
  await shows(total, /^1 card$/);
  await comes(
    () => page.locator(".grid img").evaluate((image) => String(Reflect.get(image, "naturalWidth"))),
    /^440$/,
  );
  await search.fill("tank or reef");
  await button(page, "Buildings").click();
  await comes(() => search.inputValue(), /^\(tank or reef\) kind:building$/);
  await shows(page.locator(".grid"), /^Reef$/);
  await button(page, "Units").click();
  await button(page, "Buildings").click();
  await shows(page.locator(".grid"), /^Tank$/);
  await page.reload();
  await shows(page.locator(".grid"), /^Tank$/);
  await shows(page.locator(".filters [aria-pressed=true]"), /^Units$/);
  await search.fill("k=banner f:IRON");
  await shows(page.locator(".filters [aria-pressed=true]"), /^Iron Banners$/);
  await search.fill("cots>3");
  await shows(page.locator(".trouble"), /did you mean.*cost/);
});

scenario("a card's page has its rulings and history, and only what changed is printed", async (desk) => {
  const cards = caseText("cards.toml");
  for (const text of [
    cards,
    cards.replace('name = "Tank"', 'name = "Tank"\nflavor = "Slow."\nrulings = ["It may not swim."]'),
  ]) {
    desk.write("cards.toml", text);
    assert.equal(desk.run("catalog", "import", "cards.toml").status, 0);
  }
  await desk.serve([]);
  const page = await desk.open("/cards?q=tank");
  await button(page, /^Tank/).waitFor();
  await page.getByRole("searchbox").press("ArrowDown");
  await page.keyboard.press("Enter");
  await shows(
    page.getByRole("dialog"),
    /Rulings It may not swim\. History Revision 2.*nothing → Slow\..*Revision 1/,
  );
  await page.reload();
  await shows(page.getByRole("dialog"), /Slow\./);

  await page.goto("/print?deck=iron.deck");
  await page.getByLabel("Which cards").selectOption("1");
  await shows(page.locator(".print-preview"), /3 cards on 1 page/);
});

scenario("of 20,000 cards, only those in view are fetched", async (desk) => {
  const rows = Array.from({ length: 20_000 }, (_, n) => `Guard ${n},unit,Iron,${n % 9},1,1,2,green 1`);
  desk.write("many.csv", ["name,kind,faction,cost,damage,speed,energy,tier", ...rows].join("\n"));
  await desk.serve(["--cards", "many.csv"]);
  const page = await desk.open("/cards");
  const cells = page.locator(".grid > li");
  await shows(page.locator(".total"), /^20,000 cards$/);
  assert.equal(await cells.count(), 60);
  await cells.last().scrollIntoViewIfNeeded();
  await cells.nth(119).waitFor();
  await page.getByRole("searchbox").fill("guard 19999");
  await shows(page.locator(".grid"), /^Guard 19999$/);
});
