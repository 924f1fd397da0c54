import assert from "node:assert/strict";
import { amend, button, caseText, comes, isInSight, PHONE, POOL, scenario, shows } from "./harness.js";
import { makeMove, touch, tray } from "./player.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page */
const prompt = (page) => page.locator(".asking p");

/** The page asks for a random deal, so a test gives it a seed. @param {Page} page */
async function start(page) {
  await amend(page, "games", { seed: 3, roll: false });
  await button(page, "Start the game").click();
  await prompt(page).waitFor();
}

scenario("a whole game against a bot is played by clicks, and opens in the Judge", async (desk) => {
  desk.write("iron.deck", caseText("iron.deck").replace(/^Units[^]*?^Buildings/m, "30 Rifleman\nBuildings"));
  const page = await desk.open("/");
  await page.getByRole("link", { name: "Play" }).click();
  await start(page);
  for (let moves = 0; !(await prompt(page).innerText()).includes("is over"); moves++) {
    assert.ok(moves < 300, "the game does not end");
    await makeMove(page, "Ann");
  }
  await page.getByRole("link", { name: "Open in the Judge" }).click();
  await shows(page.locator(".verdict"), /^Legal .* wins/);
  const file = new URL(page.url()).searchParams.get("log") ?? "";
  for (const verb of ["ondeck", "maneuver .* to Bo", "clash Bo", "Bo: fire|Ann: fire"])
    assert.match(desk.read(file), new RegExp(verb));
  assert.equal(desk.run("judge", file).status, 0);

  await page.goto(`/judge?log=${file}&line=30`);
  await button(page, "Play on from here").click();
  await start(page);
  await shows(page.locator(".caption"), /Turn \d+/);
});

scenario("two browsers play through a restart of the server, and an undo is agreed", async (desk) => {
  const ann = await desk.open("/play");
  await button(ann, /^With people/).click();
  await ann.getByRole("radio", { name: "A device each" }).check();
  await start(ann);
  await ann.getByRole("img", { name: "QR code for Bo" }).waitFor();
  const bo = await desk.open(await ann.getByLabel("Link for Bo").inputValue(), PHONE);
  await button(ann, "Close").click();
  await shows(prompt(bo), /Waiting for Ann/);
  await touch(ann, button(ann, "End turn"));
  await shows(bo.locator(".caption"), /Turn 2 · Bo/);

  await desk.stop();
  await ann.locator("#offline").waitFor();
  await desk.serve();
  await touch(bo, button(bo, "End turn"));
  await shows(ann.locator(".caption"), /Turn 3 · Ann/);
  await touch(ann, button(ann, "Undo"));
  await shows(prompt(bo), /Ann asks to take a move back/);
  await touch(bo, button(bo, "Agree"));
  await shows(ann.locator(".caption"), /Turn 1 · Ann/);
});

scenario("on one screen, a hand is covered until its player has the screen", async (desk) => {
  const page = await desk.open("/play");
  await button(page, /^With people/).click();
  await start(page);
  await button(page, "I am Ann").click();
  await touch(page, button(page, "End turn"));
  await shows(prompt(page), /Pass the screen to Bo/);
  assert.equal(await tray(page, "Hand").count(), 0);
  await button(page, "I am Bo").click();
  await tray(page, "Hand").waitFor();
});

scenario("on a phone, a purchase is refused with its reason, and can be let stand", async (desk) => {
  const page = await desk.open("/play", PHONE);
  await button(page, /^Beside real cards/).tap();
  await start(page);
  await touch(page, button(page, /Ann/).and(page.locator(".dock *")));
  await tray(page, "Buildings")
    .getByRole("button", { name: /^Citadel/ })
    .tap();
  await button(page, /^Buy for 4/).tap();
  const ruling = page.locator(".ruling");
  await shows(ruling, /nothing in Ann's base grants green 2.*buy\.grant/);
  assert.ok(await isInSight(ruling));
  await button(page, "Let it stand").tap();
  await button(page, /^Ann's Citadel/).waitFor();
  await button(page, "Let stand: 1").waitFor();
});

scenario("on a phone, a shot is refused with its reason", async (desk) => {
  desk.write("house.toml", "guards_protect = true");
  const position =
    "position Ann\nbuilding Iron Post\nunit Scout in Bo at left\nposition Bo\nbuilding Tide Post\nunit Diver at 1";
  desk.write(
    "raid.rout",
    `player Ann deck iron.deck\nplayer Bo deck tide.deck\n${position}\nturn Ann from option\n`,
  );
  await desk.serve(["--cards", POOL, "--house", "house.toml"]);
  const page = await desk.open("/judge?log=raid.rout", PHONE);
  await button(page, "Play on from here").tap();
  await start(page);
  await touch(page, button(page, "Clash at Bo's base"));
  await button(page, /^Ann's Scout/).tap();
  await button(page, /^Bo's Tide Post,/).tap();
  await shows(page.locator(".ruling"), /guard.*clash\.target/);
  await comes(async () => String(await isInSight(page.locator(".ruling"))), /true/);
});
