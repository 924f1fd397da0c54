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

scenario("there is a button for cost 0 and for every faction", async (desk) => {
  const rows = Array.from({ length: 20 }, (_, n) => `Guard ${n},unit,House ${n},${n % 3},2,green 1`);
  desk.write("many.csv", ["name,kind,faction,cost,energy,tier", ...rows].join("\n"));
  await desk.serve(["--cards", "many.csv"]);
  const page = await desk.open("/cards");
  await page
    .locator(".filters")
    .getByRole("button", { name: /^(cost )?0$/i })
    .first()
    .click();
  await shows(page.locator(".total"), /^7 cards$/);
  await button(page, "House 9").click();
  await shows(page.locator(".grid"), /^Guard 9$/);
  assert.equal(await button(page, /^House \d+$/).count(), 20);
});

scenario("Back closes a card, the search is remembered, and a bad query leaves no result", async (desk) => {
  const page = await desk.open("/cards?q=tank");
  await button(page, /^Tank/).click();
  await page.getByRole("dialog").waitFor();
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByRole("link", { name: "Decks" }).click();
  await page.getByRole("link", { name: "Cards" }).click();
  await shows(page.locator(".grid"), /^Tank$/);
  await page.getByRole("searchbox").fill("cost>>");
  await shows(page.locator(".grid"), /^$/);
  assert.equal(await page.getByText("Print these").getAttribute("href"), null);
});

scenario("a card's page draws its marks, gives local time, and prints a name with quotes", async (desk) => {
  desk.write(
    "odd.json",
    JSON.stringify([
      { name: 'The "Hare"', kind: "unit", faction: "Iron", energy: 1, text: "This gets +1 {speed}." },
    ]),
  );
  desk.run("catalog", "import", "odd.json");
  await desk.serve([]);
  const page = await desk.open("/cards", { timezoneId: "Asia/Kolkata", locale: "en-GB" });
  await button(page, /^The "Hare"/).click();
  await page.locator(".rules-text .pip.speed").waitFor();
  const { revisions } = await (await page.request.get("/api/about")).json();
  const time = new Date(revisions[0].imported).toLocaleTimeString("en-GB", {
    timeZone: "Asia/Kolkata",
    timeStyle: "short",
  });
  await shows(page.getByRole("dialog"), new RegExp(`Revision 1 · .*${time}`));
  await page.getByRole("link", { name: "Print this card" }).click();
  await shows(page.locator(".print-preview"), /1 card on 1 page/);
});

scenario("Print ticks no deck unasked, and a missing one can be unticked", async (desk) => {
  const page = await desk.open("/print");
  await shows(page.locator(".print-preview"), /Tick a deck/);
  await page.goto("/print?deck=gone.deck&deck=iron.deck");
  await shows(page.locator(".print-preview .finding"), /gone\.deck/);
  assert.equal(await page.getByText("Download the PDF").getAttribute("href"), null);
  await page.getByRole("checkbox", { name: /^gone\.deck/ }).uncheck();
  await shows(page.locator(".print-preview"), /51 cards on 6 pages/);
});
