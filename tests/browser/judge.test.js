import assert from "node:assert/strict";
import fs from "node:fs";
import { button, comes, downloaded, drop, PHONE, POOL, REPOSITORY, scenario, shows } from "./harness.js";

const DISPUTED = `rout 1
player Ann deck iron.deck
player Bo deck tide.deck
position Ann
  building Iron Post resources 3
  building Barracks resources 0
  ondeck Grenadier
position Bo
  building Tide Post energy 5
  unit Diver at right banner Ann

turn Ann
  sell Barracks
  buy Grenadier at 1
turn Bo
`;

/** @param {import("playwright-core").Page} page */
const parts = (page) => ({
  log: page.getByRole("textbox", { name: "The log" }),
  verdict: page.locator(".verdict"),
  place: page.locator(".stepper .place"),
});

scenario("a disputed log is stepped through to its fault", async (desk) => {
  desk.write("friday.rout", DISPUTED);
  const page = await desk.open("/judge");
  const { verdict, place } = parts(page);
  await page.getByLabel("Open a log").selectOption("friday.rout");
  await shows(verdict, /Illegal at line 14/);
  await shows(
    page.locator(".reasons"),
    /nothing in Ann's base grants green 2.*buy\.grant \(printed\) One of your cards/,
  );
  await shows(page.locator(".rows > .illegal"), /^14 buy Grenadier at 1 ?buy\.grant/);

  await button(page, "Start").click();
  await button(page, /^Ann's Iron Post, energy 8 of 8.*resources 3$/).waitFor();
  await page
    .getByRole("group", { name: "right border" })
    .getByRole("button", { name: /^Bo's Diver.*banner for Ann/ })
    .waitFor();
  await button(page, "Step forward").click();
  await shows(place, /After line 12/);
  await button(page, /^Ann's Barracks.*resources 1$/).waitFor();
  await page.keyboard.press("ArrowRight");
  await shows(place, /After line 13/);
  assert.equal(await button(page, /^Ann's Barracks/).count(), 0);
  await page.keyboard.press("ArrowRight");
  await shows(page.getByRole("tabpanel"), /Ann cannot buy Grenadier/);
  await shows(page.locator(".rows > .current.illegal"), /^14 /);

  await button(page, "End").click();
  await shows(place, /At the end/);
  await button(page, "Go to the fault").click();
  await shows(place, /After line 14/);
  await page.reload();
  await shows(place, /After line 14/);
});

scenario("the verdict follows typing, with completion, and the log outlasts a reload", async (desk) => {
  const page = await desk.open("/judge");
  const { log, verdict } = parts(page);
  await log.fill("player Ann start Iron Post\nplayer Bo start Tide Post\nturn Ann\n");
  await shows(verdict, /^Legal/);
  for (const [typed, offer] of [
    ["bu", "buy"],
    ["barr", "Barracks"],
  ]) {
    await page.keyboard.type(typed);
    await shows(page.locator(".completions [aria-selected=true]"), new RegExp(`^${offer}`));
    await page.keyboard.press("Tab");
  }
  await page.keyboard.type("at right\nturn Ann");
  assert.match(await log.inputValue(), /\nbuy Barracks at right\nturn Ann$/);
  await shows(verdict, /Illegal at line 5/);
  await page.keyboard.type("x");
  await shows(verdict, /Unreadable at line 5/);
  await page.reload();
  await shows(verdict, /Unreadable at line 5/);

  await page.getByLabel("Open a log").selectOption("starter:mill-creek.pursuit");
  await shows(verdict, /Gray wins/);
  await page.getByLabel("Open a log").selectOption({ index: 1 });
  await comes(() => log.inputValue(), /turn Annx$/);
});

scenario("a position is set up by clicking, and a house rule changes the verdict", async (desk) => {
  const page = await desk.open("/judge");
  const { log, verdict } = parts(page);
  await button(page, "Set up a position by clicking").click();
  const place = async (/** @type {string} */ slot, /** @type {string} */ card) => {
    await button(page, slot).click();
    await page
      .getByRole("dialog")
      .getByRole("button", { name: new RegExp(`^${card},`) })
      .click();
  };
  await place("Add building at right in Ann's base", "Iron Post");
  await place("Add building at right in Bo's base", "Reef");
  await place("Add defender at 1 in Bo's base", "Diver");
  await place("Add building at left in Bo's base", "Tide Post");
  await place("Add attacker at left in Bo's base", "Scout");
  await button(page, /^Bo's Reef/).click();
  await page.getByLabel("Energy left").fill("2");
  await page.getByRole("spinbutton", { name: "Resources" }).fill("4");
  await button(page, "Done").click();
  const lines = [
    ...["rout 1", "player Ann", "player Bo", ""],
    ...["position Ann", "  building Iron Post resources 0", "  unit Scout in Bo at left", ""],
    ...[
      "position Bo",
      "  building Tide Post resources 0",
      "  building Reef resources 4 energy 2",
      "  unit Diver at 2",
      "",
    ],
    ...["turn Ann from option", ""],
  ];
  await comes(() => log.inputValue(), /resources 4/);
  assert.equal(await log.inputValue(), lines.join("\n"));

  await shows(verdict, /^Setting up/);
  await button(page, "Done: tap the action").click();
  await button(page, "Clash at Bo's base").dblclick();
  await page.locator(".base.clash").waitFor();
  await button(page, /^Ann's Scout/).click();
  await button(page, /^Bo's Reef,/).click();
  await comes(() => log.inputValue(), /option\n +clash Bo\n +fire Scout at .*Reef\n$/);
  await shows(verdict, /^Legal/);
  await page.getByRole("tab", { name: "House rules" }).click();
  await page.getByRole("switch", { name: "Guards protect" }).check();
  await shows(verdict, /Illegal at line 17/);
  await shows(page.locator(".reasons"), /but not to a guarded building/);
  assert.match(await log.inputValue(), /^rout 1\nhouse guards_protect = true\nplayer Ann/);
  await page.getByRole("switch", { name: "Guards protect" }).uncheck();
  await shows(verdict, /^Legal/);
});

scenario("a dropped battle is drawn on its map, with its score sheet", async (desk) => {
  const page = await desk.open("/judge");
  const battle = fs
    .readFileSync(`${REPOSITORY}/data/logs/mill-creek.pursuit`, "utf8")
    .replaceAll("\n", "\r\n");
  await drop(page, "battle.txt", [...Buffer.from(`\ufeff${battle}`, "utf16le")]);
  await shows(parts(page).verdict, /Legal Gray wins: marginal/);
  await shows(page.locator(".scores tfoot"), /Score 102 167/);
  await shows(page.locator(".board"), /demoralized broken/);
  await button(page, "Start").click();
  await comes(async () => String(await page.locator(".map .counter").count()), /^11$/);
});

scenario(
  "unread text and doubtful card files are shown, and the text can be played as blank",
  async (desk) => {
    const cards = ["Post,building,Iron,5,0,", "Mint,building,Iron,3,0,Produces resources on feast days."];
    fs.mkdirSync(`${desk.folder}/set`);
    desk.write("set/notes.toml", "title = 'no cards here'");
    desk.write("set/cards.csv", ["name,kind,faction,energy,tier,text", ...cards].join("\n"));
    const position = "position Ann\nbuilding Mint\nposition Bo\nbuilding Post";
    desk.write("a.rout", `cards set\nplayer Ann\nplayer Bo\n${position}\nturn Ann\nexpect resources 3\n`);
    await desk.serve([]);
    const page = await desk.open("/judge?log=a.rout");
    const { verdict } = parts(page);
    await shows(verdict, /^Undecided/);
    await shows(page.locator(".reasons"), /warnings? about the cards of .*set/);
    await page.getByText("1 sentence of card text that the judge cannot run").click();
    await shows(page.locator(".reasons details[open]"), /Mint: “Produces resources on feast days”/);
    await page.getByRole("switch", { name: "Play unread text as blank" }).check();
    await shows(verdict, /^Illegal at line 9/);
    await page.reload();
    await shows(verdict, /^Illegal at line 9/);
  },
);

scenario("every typed log is kept, through Set up, another log and an older tab", async (desk) => {
  const older = await desk.open("/judge");
  await parts(older).log.fill("# first");
  const newer = await older.context().newPage();
  await newer.goto("/judge");
  await comes(() => parts(newer).log.inputValue(), /first/);
  await parts(newer).log.fill("# second");
  await parts(older).log.fill("# third");
  await button(newer, "Set up a position").click();
  await shows(parts(newer).verdict, /^Setting up/);
  await newer.getByLabel("Open a log").selectOption("starter:mill-creek.pursuit");
  await shows(parts(newer).verdict, /Gray wins/);
  for (const text of [/# second/, /# third/])
    await comes(async () => (await newer.locator("option").allTextContents()).join(), text);
});

const CLASH = `player Ann
player Bo
position Ann
  building Iron Post
  unit Grenadier in Bo at left
position Bo
  building Tide Post
  unit Diver at left
turn Ann from option
  clash Bo
  fire Grenadier at Diver
`;

scenario("while a clash is being entered, its dead are on the table and still fire", async (desk) => {
  desk.write("clash.rout", CLASH);
  const page = await desk.open("/judge?log=clash.rout");
  await page.locator(".piece.dying").click();
  await button(page, /^Ann's Grenadier,/).click();
  await shows(page.locator(".ruling"), /Legal Bo: fire Diver/);
  await button(page, "Undo").click();
  await comes(() => parts(page).log.inputValue(), /at Diver\n$/);
});

scenario("a player who is renamed in Set up keeps the turn, and energy counts attachments", async (desk) => {
  const page = await desk.open("/judge");
  const pick = (/** @type {string} */ card) =>
    page
      .getByRole("dialog")
      .last()
      .getByRole("button", { name: new RegExp(`^${card},`) })
      .click();
  await button(page, "Set up a position").click();
  for (const [slot, card] of [
    ["building at right in Ann", "Iron Post"],
    ["building at right in Bo", "Reef"],
    ["defender at 1 in Ann", "Rifleman"],
  ]) {
    await button(page, `Add ${slot}'s base`).click();
    await pick(card);
  }
  await button(page, /^Ann's Rifleman/).click();
  await button(page, "Attach a card").click();
  await pick("Drone");
  await button(page, /^Ann's Rifleman.*with Drone/).click();
  await comes(() => page.getByLabel("Energy left").inputValue(), /^4$/);
  await button(page, "Done").click();
  await page.getByLabel("Name of player 1").fill("Ann Lee");
  await page.getByLabel("Name of player 1").blur();
  await comes(() => parts(page).log.inputValue(), /turn "?Ann Lee"? from/);
  await button(page, "Done: tap the action").click();
  await shows(parts(page).verdict, /^Legal/);
});

scenario("a downloaded log gets the same verdict with no server, deck or house file", async (desk) => {
  desk.write("house.toml", "max_copies = 4");
  desk.write("a.rout", "player Ann deck iron.deck start Iron Post\nplayer Bo start Tide Post\nturn Ann\n");
  await desk.serve(["--cards", POOL, "--house", "house.toml"]);
  const page = await desk.open("/judge?log=a.rout");
  await shows(page.locator(".reasons"), /deck\.copies/);
  desk.write("sent.rout", String((await downloaded(page, button(page, "Download the log"))).bytes));
  fs.rmSync(`${desk.folder}/iron.deck`);
  assert.match(desk.run("judge", "sent.rout").stdout, /deck\.copies/);
});

scenario("the table follows the action along a wide base", async (desk) => {
  const base = "  building Mine\n".repeat(12);
  desk.write(
    "wide.rout",
    `player Ann\nplayer Bo\nposition Ann\n  building Iron Post resources 3\n${base}position Bo\n  building Reef\nturn Ann\n  buy Turret at right\n`,
  );
  const page = await desk.open("/judge?log=wide.rout&line=19", PHONE);
  await button(page, "Step forward").click();
  await comes(
    async () => String(((await button(page, /^Ann's Turret/).boundingBox())?.x ?? 999) < 340),
    /true/,
  );
});

scenario("dragging the slider changes the address no more often than Safari allows", async (desk) => {
  desk.write(
    "long.rout",
    `player Ann start Iron Post\nplayer Bo start Tide Post\n${"turn Ann\nturn Bo\n".repeat(80)}`,
  );
  const page = await desk.open("/judge?log=long.rout");
  await shows(parts(page).verdict, /^Legal/);
  const { calls, ms } = await page.getByRole("slider").evaluate((slider) => {
    const [replace, start] = [history.replaceState.bind(history), performance.now()];
    let calls = 0;
    history.replaceState = (...args) => ((calls += 1), replace(...args));
    for (let value = 1; value <= 150; value++)
      Object.assign(slider, { value }).dispatchEvent(new Event("input"));
    return { calls, ms: performance.now() - start };
  });
  assert.ok(calls > 0 && calls <= 21 + ms / 400, `${calls} calls`);
  await comes(() => page.url(), /line=15\d/);
});
