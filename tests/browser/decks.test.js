import assert from "node:assert/strict";
import fs from "node:fs";
import { amend, button, caseText, comes, drop, POOL, scenario, shows } from "./harness.js";

/** @param {import("playwright-core").Page} page */
const status = (page) => page.locator(".deck-status");

scenario("a deck is built until it is legal, and its PDF is downloaded", async (desk) => {
  const page = await desk.open("/decks");
  await button(page, "New deck").click();
  await page.getByLabel("Name").fill("Tank Rush");
  await page.getByLabel("Faction").selectOption("Iron");
  await button(page, "Create").click();
  await shows(status(page), /Units 0 \/ 30.*Illegal/i);

  // By clicks, by keys on a card, and by name.
  for (const letter of "ABCDEF") await button(page, new RegExp(`^Add Iron Banner ${letter}`)).click();
  await button(page, /^Add Rifleman/).press("9");
  await button(page, /^Add Scout/).press("9");
  await button(page, /^Add Tank/).press("+");
  for (const typed of ["11 grena", "5 iron post", "6 barracks", "5 factory"]) {
    await page.getByLabel("Add by name").fill(typed);
    await page.getByLabel("Add by name").press("Enter");
  }
  await shows(status(page), /30 \/ 30.*16 \/ 15.*6 \/ 6 Illegal/);
  await shows(page.locator(".deck-list .findings"), /building deck has 16 cards, and must have exactly 15/);
  await button(page, "Remove one Barracks").click();
  await shows(status(page), /30 \/ 30.*15 \/ 15.*6 \/ 6 Legal/);
  await page.getByRole("img", { name: "Cost 3: 11 units, 0 buildings" }).waitFor();
  await page.getByRole("tab", { name: "Tech tree" }).click();
  await shows(page.locator(".tree ul"), /Green 2 Iron Post → Barracks, for 1 resource/);

  await button(page, "Print").click();
  await shows(page.locator(".print-preview"), /51 cards on 6 pages/);
  assert.equal(desk.run("deck", "check", "tank-rush.deck", "--cards", POOL).status, 0);
  await page.getByRole("radio", { name: "Letter" }).check();
  await page.getByRole("radio", { name: "Duplex" }).check();
  await shows(page.locator(".print-preview"), /51 cards on 12 pages/);
  const sheet = page.getByRole("img", { name: "Page 1", exact: true });
  await comes(() => sheet.evaluate((image) => String(Reflect.get(image, "naturalHeight"))), /^82[89]$/);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download the PDF" }).click(),
  ]);
  assert.equal(download.suggestedFilename(), "tank-rush.pdf");
  const same = desk.run(
    "print",
    "tank-rush.deck",
    "--cards",
    POOL,
    "--paper",
    "letter",
    "--backs",
    "duplex",
    "-o",
    "own.pdf",
  );
  assert.equal(same.status, 0, same.stderr);
  assert.ok(fs.readFileSync(await download.path()).equals(fs.readFileSync(`${desk.folder}/own.pdf`)));
});

scenario("undo outlasts a reload, and an error in the text shows on its line", async (desk) => {
  const page = await desk.open("/decks?deck=iron.deck&view=text");
  await button(page, "Remove one Tank").click();
  await comes(() => desk.read("iron.deck"), /^2 Tank$/m);
  await page.reload();
  await shows(status(page), /29 \/ 30/);
  await page.keyboard.press("Control+z");
  await comes(() => desk.read("iron.deck"), /^3 Tank$/m);
  assert.equal(desk.read("iron.deck"), caseText("iron.deck"));
  await button(page, "Redo").click();
  await shows(status(page), /29 \/ 30/);
  await page.getByLabel("The deck's file").fill(caseText("iron.deck").replace("Scout", "Scuot"));
  await button(page, "Line 3").click();
  await shows(page.locator(".rows > .illegal"), /^3 4 Scuot.*deck\.unknown-card/);
});

scenario("a change made elsewhere is followed, and never saved over", async (desk) => {
  const page = await desk.open("/decks?deck=iron.deck");
  await shows(status(page), /Legal/);
  desk.write("iron.deck", "2 Tank\n");
  await shows(status(page), /2 \/ 30/);
  // The other change lands just before this page's save.
  await page.route(
    "**/api/deck/edit",
    (route) => {
      desk.write("iron.deck", "7 Scout\n");
      return route.continue();
    },
    { times: 1 },
  );
  await button(page, "Add one Tank").click();
  await shows(page.locator(".deck-alerts"), /changed elsewhere/);
  await page.reload();
  await button(page, "Save mine as a copy").click();
  await shows(page.locator(".deck-head"), /iron-2\.deck · Saved/);
  assert.deepEqual([desk.read("iron.deck"), desk.read("iron-2.deck")], ["7 Scout\n", "3 Tank\n"]);
});

scenario("edits made while the server is stopped are saved later, even from another tab", async (desk) => {
  const page = await desk.open("/decks?deck=iron.deck");
  await shows(status(page), /Legal/);
  await desk.stop();
  await button(page, "Add one Tank").click();
  await shows(page.locator(".deck-head"), /kept in this browser/);
  await desk.serve();
  await comes(() => desk.read("iron.deck"), /^4 Tank$/m);
  await shows(page.locator(".deck-head"), /Saved/);

  await desk.stop();
  await button(page, "Add one Tank").dblclick();
  await shows(page.locator(".deck-head"), /kept in this browser/);
  const other = await page.context().newPage();
  await page.close();
  await desk.serve();
  await other.goto("/decks");
  await other.locator(".notice").getByRole("link", { name: "iron.deck" }).click();
  await comes(() => desk.read("iron.deck"), /^6 Tank$/m);
});

scenario("a save whose answer is lost is not taken for a change made elsewhere", async (desk) => {
  const page = await desk.open("/decks?deck=iron.deck");
  await page.route("**/api/deck?*", async (route) => {
    if (route.request().method() !== "PUT") return route.continue();
    await route.fetch();
    await route.abort();
  });
  await button(page, "Add one Tank").click();
  await comes(() => desk.read("iron.deck"), /^4 Tank$/m);
  await button(page, "Add one Tank").click();
  await shows(status(page), /32 \/ 30/);
  await page.unrouteAll({ behavior: "wait" });
  await comes(() => desk.read("iron.deck"), /^5 Tank$/m);
});

scenario("a share code and a dropped list become decks", async (desk) => {
  const page = await desk.open("/decks?deck=tide.deck");
  await button(page, "Share").click();
  await comes(() => page.getByRole("dialog").getByRole("textbox").inputValue(), /\S/);
  const code = await page.getByRole("dialog").getByRole("textbox").inputValue();
  await page.goto("/decks");
  await button(page, "Import").click();
  await page.getByLabel("A list or a share code").fill("eggs");
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await shows(page.getByRole("dialog"), /names no card/);
  await page.getByLabel("A list or a share code").fill(code);
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await shows(status(page), /6 \/ 6 Legal/);
  await drop(page, "Few.csv", [...Buffer.from("\ufeffcount,name\r\n4,Æther Élan\r\n", "utf16le")]);
  await shows(page.getByRole("dialog"), /What is this list for/);
  assert.ok(!fs.existsSync(`${desk.folder}/few.deck`));
  await button(page, "Make a new deck").click();
  await shows(status(page), /4 \/ 30/);
  assert.match(desk.read("few.deck"), /^4 Æther Élan$/m);
});

scenario("a deck deals a hand and plays another", async (desk) => {
  const page = await desk.open("/decks?deck=iron.deck&view=hand");
  await page.locator(".hand li").first().waitFor();
  assert.equal(await page.locator(".hand li").count(), 5);
  await page.getByRole("tab", { name: "Sample hand" }).press("ArrowRight");
  await page.getByLabel("Against").selectOption("tide.deck");
  await amend(page, "deck/simulate", { games: 20 });
  await button(page, "Play").click();
  await shows(page.getByRole("tabpanel"), /\d+ iron tide \d+.*describe bots.*Rifleman \d+% of 20/);
});

scenario("an edit to a built-in deck makes a copy", async (desk) => {
  await desk.serve([]);
  const page = await desk.open("/decks?deck=starter:forge");
  await button(page, /^Remove one/)
    .first()
    .click();
  await shows(page.locator(".deck-side"), /forge\.deck · Saved.*29 \/ 30/);
  await button(page, "Fill the rest").click();
  await shows(page.locator(".deck-side"), /Saved.*30 \/ 30.* Legal/);
  assert.equal(desk.run("deck", "check", "forge.deck").status, 0);
});
