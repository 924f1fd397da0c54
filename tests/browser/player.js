// A simple player, who acts only by clicking what the table offers.

/** @import { Locator, Page } from "playwright-core" */

/** Clicks, and waits until any move that this sent has been answered and drawn. @param {Page} page @param {Locator} control */
export async function touch(page, control) {
  await control.first().click();
  await page.locator(".dock:not([aria-busy])").waitFor();
}

/** @param {Page} page @param {string} name such as `Hand` */
export function tray(page, name) {
  return page.locator(".dock").getByRole("group", { name: new RegExp(name) });
}

/** @param {Locator} cards */
async function cheapest(cards) {
  const costs = (await cards.locator(".cost").allInnerTexts()).map(Number);
  return cards.nth(Math.max(0, costs.indexOf(Math.min(...costs))));
}

/** Makes one move: it answers, fires, attacks, buys, or passes, in that order of liking. @param {Page} page @param {string} own the player's name */
export async function makeMove(page, own) {
  const dock = page.locator(".dock");
  const allowed = (/** @type {RegExp} */ name) =>
    dock.locator(".button:not(.barred, :disabled)").filter({ hasText: name });
  const take = async (/** @type {Locator} */ control) => {
    if (!(await control.count())) return false;
    await touch(page, control);
    return true;
  };
  const target = dock.locator(".chip.target");
  const finish = async () => (await take(target)) || take(dock.locator("[data-key=done]:enabled"));
  const prompt = await dock.locator(".asking p").innerText();
  if (await take(target)) return;
  if (prompt.startsWith("Fire") && (await take(page.locator(".board .piece.ready")))) return finish();
  if (await take(allowed(/^(Attack|Clash at) /))) return finish();
  if (/^(Cycle|Repair|Move your|Sell|Your option)/.test(prompt)) {
    const base = page.getByRole("region", { name: `${own}'s base` });
    const idle = base.locator(".defenders .piece:not(:has(.flag))");
    const purchase = (await base.locator(".building .piece").count()) < 4 ? dock : tray(page, "On deck");
    if (await take(purchase.locator(".piece.ready"))) {
      await take(allowed(/^Buy/));
      return finish();
    }
    /** @type {[Locator, RegExp][]} */
    const tries = [
      [idle.last(), /^Maneuver/],
      [await cheapest(tray(page, "Hand").locator(".piece")), /^Put on deck/],
    ];
    for (const [card, action] of tries.slice(0, (await tray(page, "On deck").count()) ? 1 : 2)) {
      if (!(await take(card))) continue;
      if (await take(allowed(action))) return finish();
      // Only a unit on a border can maneuver, so an idle one walks there.
      if (await take(allowed(/^Move$/))) {
        if (await take(target.filter({ hasText: /border/i }))) return;
        return finish();
      }
      await take(dock.getByRole("button", { name: "Put it down" }));
    }
  }
  if ((await take(allowed(/^(Pay \d|End turn|Done)/))) || !(await take(allowed(/^Drop/)))) return;
  for (const item of await dock.locator(".choices .chip").all()) await item.click();
  await finish();
}
