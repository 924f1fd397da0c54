// The deck builder: managing decks, and what must never be lost or move.

import assert from "node:assert/strict";
import fs from "node:fs";
import { amend, button, caseText, comes, isInSight, PHONE, scenario, shows } from "./harness.js";

/** @param {import("playwright-core").Page} page */
const side = (page) => page.locator(".deck-side");

scenario("a deck is renamed, copied, deleted, brought back and shared as a link", async (desk) => {
  const page = await desk.open("/decks?deck=iron.deck");
  await button(page, "Rename").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Old Guard");
  await page.keyboard.press("Enter");
  await shows(side(page), /old-guard\.deck · Saved/);
  await button(page, "Make a copy").click();
  await shows(side(page), /old-guard-copy\.deck · Saved/);
  await button(page, "Delete").click();
  await page.getByText("was deleted").waitFor();
  assert.ok(!["iron", "old-guard-copy"].some((name) => fs.existsSync(`${desk.folder}/${name}.deck`)));
  await button(page, "Undo").click();
  await page.getByRole("link", { name: /Old Guard copy/ }).click();
  await button(page, "Share").click();
  await page.getByRole("radio", { name: "Link" }).check();
  await comes(() => page.getByLabel("The deck", { exact: true }).last().inputValue(), /^http/);
  await page.goto(await page.getByLabel("The deck", { exact: true }).last().inputValue());
  await shows(page.getByRole("dialog"), /A shared deck.*51 cards/);
});

scenario("no button moves when a finding appears or a line reaches 0", async (desk) => {
  const page = await desk.open("/decks?deck=iron.deck");
  await shows(side(page), /Legal/);
  const less = button(page, "Remove one Quartermaster");
  await less.hover();
  const before = await less.boundingBox();
  await less.dblclick();
  await shows(side(page), /Saved.*29 \/ 30.*Illegal/);
  assert.deepEqual(await less.boundingBox(), before);
  assert.equal(desk.read("iron.deck"), caseText("iron.deck").replace("1 Quartermaster\n", ""));
});

scenario(
  "a name is matched within the faction and shown first, and a suggestion is clicked",
  async (desk) => {
    await desk.serve([]);
    desk.write("gale.deck", "faction: Gale\n1 Corsiar\n");
    const page = await desk.open("/decks?deck=gale.deck");
    await page.getByLabel("Add by name").fill("1 wing");
    await shows(page.locator(".matches [aria-selected=true]"), /Wingman/);
    await page.keyboard.press("Enter");
    await page.locator(".deck-notes").getByRole("button", { name: "Corsair" }).click();
    await comes(() => desk.read("gale.deck"), /^(?=[^]*1 Wingman)(?=[^]*1 Corsair)(?![^]*Corsiar)/);
  },
);

scenario(
  "with the server stopped, clicks and digits show, in two tabs and on a starter deck",
  async (desk) => {
    await desk.serve([]);
    const page = await desk.open("/decks?deck=starter:gale");
    const twin = await page.context().newPage();
    await twin.goto(page.url());
    await Promise.all([page, twin].map((tab) => button(tab, /^Add Wingman/).waitFor()));
    await desk.stop();
    for (const digit of "79") await button(page, /^Add Wingman/).press(digit);
    await shows(twin.locator("[data-name=Wingman] .copies"), /^9$/);
    await button(twin, "Add one Wingman").click();
    await shows(page.locator("[data-name=Wingman] .copies"), /^10$/);
    await button(page, "Share").click();
    await shows(page.getByRole("dialog"), /not in the deck's text yet/);
    assert.ok(await button(page, "Copy").isDisabled());
    await desk.serve([]);
    await shows(side(twin), /gale\.deck · Saved/);
    assert.match(desk.read("gale.deck"), /^10 Wingman$/m);
  },
);

scenario("undo after coming back to a deck leaves an edit that was made elsewhere", async (desk) => {
  const page = await desk.open("/decks?deck=iron.deck");
  await button(page, "Add one Tank").click();
  await shows(side(page), /Saved.*31 \/ 30/);
  await page.getByRole("link", { name: "Cards" }).click();
  desk.write("iron.deck", "7 Scout\n");
  await page.goBack();
  await shows(side(page), /7 \/ 30/);
  assert.ok(await button(page, "Undo").isDisabled());
});

scenario("on a phone a refused save is in sight, and a click outside Import keeps the list", async (desk) => {
  const page = await desk.open("/decks?deck=iron.deck", PHONE);
  await page.route("**/api/deck/edit", (route) => (desk.write("iron.deck", "7 Scout\n"), route.continue()), {
    times: 1,
  });
  await button(page, /^Add Tank/).tap();
  await button(page, "Save mine as a copy").waitFor();
  assert.ok(await isInSight(button(page, "Save mine as a copy")));
  await page.goto("/decks");
  await button(page, "Import").tap();
  await page.getByLabel("A list or a share code").fill("3 Tank");
  await page.mouse.click(2, 2);
  assert.equal(await page.getByLabel("A list or a share code").inputValue(), "3 Tank");
});

scenario("after an edit the old figures are marked, and before is compared with after", async (desk) => {
  const page = await desk.open("/decks?deck=iron.deck&view=simulate");
  await amend(page, "deck/{simulate,compare,improve}", { games: 40, seed: 1 });
  assert.ok(await button(page, "Compare with before").isDisabled());
  await button(page, "Play").click();
  await page.locator(".versus").waitFor();
  await button(page, "Remove one Oracle").click();
  await button(page, "Add one Tank").click();
  await page.getByText("changed since these games were played").waitFor();
  await shows(side(page), /Saved.*30 \/ 30/);
  await button(page, "Compare with before").click();
  await shows(page.locator(".result:not(.outdated)"), /the earlier list.*Score before.*Score after/i);
  await button(page, "Improve").click();
  await shows(page.locator(".result"), /The new list|found nothing better/);
});
