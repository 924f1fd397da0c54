// What holds for every screen.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import puppeteer from "puppeteer-core";
import { button, caseText, findProgram, PATIENCE_MS, PHONE, REPOSITORY, scenario, shows } from "./harness.js";

/** Serves the pool from the folder, and gives each screen's address with something that is there once it is drawn. @param {import("./harness.js").Desk} desk */
async function serveScreens(desk) {
  desk.write("cards.toml", caseText("cards.toml"));
  desk.write("few.deck", "2 Tank\n1 Iron Post\n1 Tnak");
  desk.write("fault.rout", caseText("games/sparse-fault-second-option-1.rout"));
  desk.run("catalog", "import", "cards.toml");
  await desk.serve([]);
  const body = JSON.stringify({ seats: [{ deck: "iron.deck" }, { deck: "tide.deck", bot: true }], seed: 1 });
  const answer = await fetch(`${desk.address}api/games`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
  });
  const { id, seats } = await answer.json();
  return [
    ["/cards?q=tank", ".grid li"],
    ["/cards?q=tank&card=Tank", ".facts"],
    ["/design", ".card-files"],
    ["/design?card=Smuggler", ".sentences"],
    ["/design?view=check", ".finding"],
    ["/design?view=revisions", ".revisions li"],
    ["/design?view=send", ".send .stack p"],
    ["/decks", ".box"],
    ["/decks?deck=few.deck", ".held"],
    ["/decks?deck=iron.deck&view=tree", ".node"],
    ["/print?deck=few.deck", ".sheets"],
    ["/play", ".seat"],
    [`/play?game=${id}&seat=${seats[0].token}`, ".tray"],
    ["/judge?log=fault.rout", ".piece"],
    ["/judge?log=starter:mill-creek.pursuit", ".counter"],
  ];
}

scenario("in Firefox, every screen is drawn with its colours and without an error", async (desk) => {
  const screens = await serveScreens(desk);
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    timeout: PATIENCE_MS,
  });
  try {
    const page = await firefox.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => desk.trouble.push(String(error)));
    for (const [address, drawn] of screens) {
      await page.goto(new URL(address, desk.address).href);
      await page.waitForSelector(drawn);
      assert.match(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), /^rgb\(/);
    }
  } finally {
    await firefox.close();
  }
});

test("no style sheet needs `light-dark()`, which Safari lacks before 17.5", () => {
  for (const folder of ["web/css", "pack"].map((name) => `${REPOSITORY}/templates/${name}`))
    for (const file of fs.readdirSync(folder))
      assert.doesNotMatch(fs.readFileSync(`${folder}/${file}`, "utf8"), /(?<!`)light-dark\(/, file);
});

for (const [name, options] of Object.entries({
  "a desktop, in the light": {},
  "a phone, in the dark": { ...PHONE, colorScheme: /** @type {const} */ ("dark") },
})) {
  scenario(`on ${name}, every screen fits and passes axe's checks`, async (desk) => {
    const screens = await serveScreens(desk);
    const page = await desk.open("/decks", options);
    const found = [];
    for (const [address, drawn] of screens) {
      await page.goto(address);
      await page.locator(drawn).first().waitFor();
      await page.evaluate(axe.source);
      /** @type {import("axe-core").AxeResults} */
      const { violations } = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })");
      found.push(
        ...violations.map(
          ({ id, nodes }) => `${address}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
        ),
      );
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      if (width > (page.viewportSize()?.width ?? 0)) found.push(`${address} is ${width} wide`);
    }
    assert.deepEqual(found, []);
  });
}

scenario("markup in a card, a deck or a log is shown as it was written", async (desk) => {
  const markup = "<u id=made>x</u>";
  const card = {
    name: markup,
    kind: "building",
    faction: markup,
    energy: 8,
    tier: "0",
    text: markup,
    rulings: [markup],
  };
  desk.write("cards.json", JSON.stringify([card]));
  desk.write("odd.deck", `name: ${JSON.stringify(markup)}\n1 ${markup}\n1 ${markup}s`);
  desk.write(
    "odd.rout",
    `player "${markup}" start "${markup}"\nplayer Bo start "${markup}"\nturn Bo\nturn Bo`,
  );
  await desk.serve(["--cards", "cards.json"]);
  const page = await desk.open("/decks");
  for (const [address, where] of [
    [`/cards?card=${encodeURIComponent(markup)}`, ".profile-words"],
    [`/design?card=${encodeURIComponent(markup)}`, "h1"],
    ["/decks", ".box h3"],
    ["/decks?deck=odd.deck", ".deck-list"],
    ["/print?deck=odd.deck", ".finding"],
    ["/judge?log=odd.rout", ".base-head"],
  ]) {
    await page.goto(address);
    await shows(page.locator(where), /<u id=made>x<\/u>/);
    assert.equal(await page.locator("#made").count(), 0, address);
  }
  await assert.rejects(page.evaluate("document.body.innerHTML = '<p>'"), /TrustedHTML/);
  await page.close();
  desk.trouble = desk.trouble.filter((said) => !said.includes("TrustedHTML"));
});

scenario("a phone gets in with the printed address, and not without it", async (desk) => {
  await desk.serve(["--host", "127.0.0.1"]);
  const page = await desk.open("/decks", PHONE);
  await shows(page.locator("body"), /needs its token/);
  await page.goto(desk.address);
  await page.getByRole("link", { name: "Decks" }).tap();
  await button(page, "New deck").waitFor();
  await page.goBack();
  assert.doesNotMatch(page.url(), /token/);
  await page.reload();
  await shows(page.locator(".total"), /\d+ cards/);
});
