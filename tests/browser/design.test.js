import assert from "node:assert/strict";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { amend, button, comes, downloaded, drop, scenario, shows } from "./harness.js";

const SHEET = `Card,Type,Faction,Price,Might,HP,Tier,Grants,Effect,Notes
Keep,building,Moss,2,0,8,0,green 1,,first
Den,building,Moss,1,0,4,green 1,,,
Wolf,unit,Moss,2,2,2,green 1,,This gets +1 damge.,check the text
Bear,unit,Moss,4,3,5,green 1,,<b id=made>Manage 1.</b>,
`;

const picture = (/** @type {string} */ colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 27"><path d="M0 0h9v27H0z" fill="${colour}"/></svg>`;

/** @param {import("./harness.js").Desk} desk */
function importSheet(desk) {
  desk.write("moss.csv", SHEET.replace("Might", "Damage"));
  assert.equal(desk.run("catalog", "import", "moss.csv").status, 0);
  return desk.serve([]);
}

scenario(
  "from an empty folder: a spreadsheet, an edit, a deck, a PDF of the change, and a pack",
  async (desk) => {
    for (const deck of ["iron.deck", "tide.deck"]) fs.rmSync(`${desk.folder}/${deck}`);
    await desk.serve([]);
    const page = await desk.open("/");
    await page.locator(".welcome").waitFor();
    await drop(page, "moss.csv", [...Buffer.from(SHEET)]);
    await page.getByLabel("Read Might as").selectOption("damage");
    await shows(page.locator(".bring [role=status]"), /^4 cards/);
    await button(page, "Use these cards").click();
    await page.getByRole("link", { name: "Check the design" }).click();
    await button(page, "Add the missing banners").click();
    await shows(page.locator("#origin"), /^10 cards · revision 2/);

    await page.getByRole("link", { name: "Wolf" }).first().click();
    await button(page, /^Write “This card gets \+1 damage/).click();
    await shows(page.locator(".sentences"), /Read as: This card gets \+1 damage/);
    await page.getByLabel("A note on this revision").fill("The wolf bites.");
    await button(page, "Save").click();
    await comes(
      () => desk.read("moss.csv"),
      /^Wolf,unit,Moss,2,2,2,green 1,,This card gets \+1 damage\.,check the text/m,
    );

    await page.getByRole("link", { name: "Decks" }).click();
    await button(page, "New deck").click();
    await page.getByLabel("Name").fill("Pack");
    await button(page, "Create").click();
    await button(page, "Fill the rest").click();
    await shows(page.locator(".deck-side"), /Uses revision 3.*Saved.*Legal/);

    await page.goto("/design?view=revisions");
    await page.getByRole("link", { name: "Print the changes" }).click();
    await shows(page.locator(".print-preview"), /1 card on 1 page/);
    assert.match(String((await downloaded(page, page.getByText("Download the PDF"))).bytes), /^%PDF/);

    await page.goto("/design?view=send");
    await page.getByLabel("Changes to show").selectOption("2");
    fs.writeFileSync(
      `${desk.folder}/pack.html`,
      (await downloaded(page, button(page, "Download the pack"))).bytes,
    );
    await desk.stop();
    await page.goto(pathToFileURL(`${desk.folder}/pack.html`).href);
    await shows(page.locator("main"), /The wolf bites\./);
    await page.locator("#filters [name=words]").fill("moss den");
    await shows(page.locator("#filters output"), /^1 card$/);
    assert.equal(await page.locator("#made").count(), 0);
    assert.match(
      String((await downloaded(page, page.locator("a[download$='.pdf']").first())).bytes),
      /^%PDF/,
    );
  },
);

scenario("art is dropped and dragged, and a change made elsewhere is not saved over", async (desk) => {
  await importSheet(desk);
  const page = await desk.open("/design?card=Wolf");
  await page.locator(".sentences").waitFor();
  await drop(page, "wolf.svg", [...Buffer.from(picture("red"))]);
  await page
    .locator(".art-window")
    .dragTo(page.locator(".proof .face"), { targetPosition: { x: 100, y: 300 } });
  await page.getByLabel("Cost").fill("3");
  desk.write("moss.csv", desk.read("moss.csv").replace("Wolf,unit,Moss,2,2", "Wolf,unit,Moss,2,7"));
  await button(page, "Put my edits on top").click();
  await button(page, "Save").click();
  await comes(() => desk.read("moss.csv"), /^Wolf,unit,Moss,3,7,.*wolf\.svg.*\d+% \d+%/m);
});

scenario("Print follows a saved spreadsheet by itself", async (desk) => {
  await importSheet(desk);
  const page = await desk.open("/print?q=&changed_since=1");
  await shows(page.locator(".print-preview"), /none of these cards has changed/);
  desk.write("moss.csv", desk.read("moss.csv").replace("Bear,unit,Moss,4", "Bear,unit,Moss,5"));
  await shows(page.locator(".print-preview"), /1 card on 1 page, from revision 2/);
});

scenario("files are chosen with an input that is in the document, as iOS needs", async (desk) => {
  await desk.serve([]);
  const page = await desk.open("/design");
  await page.locator(".dropzone").first().waitFor();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Choose files").click(),
  ]);
  assert.ok(await chooser.element().evaluate((input) => input.isConnected));
  await chooser.setFiles({
    name: "bad.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(SHEET.replace("Price", "Cost").replace("Moss,4", "Moss,lots")),
  });
  await shows(page.locator(".row-findings"), /lots/);
  assert.ok(await button(page, "Use these cards").isDisabled());
});

scenario("a balance report is drawn, says when it is out of date, and can be stopped", async (desk) => {
  await importSheet(desk);
  const page = await desk.open("/design?view=balance");
  await page.getByLabel("Games").selectOption("200000");
  await button(page, "Measure").click();
  await shows(page.locator(".job"), /^[1-9][\d,]* of 200,000 games/);
  await button(page, "Stop").click();
  await amend(page, "cards/balance", { games: 20 });
  await button(page, "Measure").click();
  await shows(
    page.locator(".result"),
    /^unread text on 1 of the 4 cards.*Of 4 cards.*Wolf.*First player won/i,
  );
  assert.equal(await page.locator(".effects .interval").count(), 4);
  desk.write("moss.csv", desk.read("moss.csv").replace("Bear,unit,Moss,4", "Bear,unit,Moss,5"));
  await page.getByText("The cards have changed since").waitFor();
});
