// A server of a scratch folder, and a tab of headless Chromium on it.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const POOL = path.join(REPOSITORY, "tests/cases/cards.toml");
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const ROUT =
  process.env.ROUT ?? path.resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target", "debug/rout");
/** Long, so that a busy machine fails nothing. No test waits for it unless it fails. */
export const PATIENCE_MS = Number(process.env.ROUT_PATIENCE_MS ?? 60_000);

/** @param {string} variable it may hold the path @param {string[]} names */
export function findProgram(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const paths = folders.flatMap((folder) => names.map((name) => path.join(folder, name)));
  return (
    process.env[variable] ??
    paths.find(fs.existsSync) ??
    assert.fail(`put ${names[0]} on PATH, or set ${variable}`)
  );
}

/** @type {Browser} */
let browser;
before(async () => {
  browser = await chromium.launch({
    executablePath: findProgram("CHROMIUM", "chromium", "chromium-browser"),
    args: ["--disable-gpu", "--disable-quic"],
  });
});
after(() => browser.close());

export class Desk {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "rout-"));
  env = { ROUT_HOME: path.join(this.folder, ".home") };
  address = "";
  /** What pages threw, what the policy blocked, and what was asked of other hosts. @type {string[]} */
  trouble = [];
  #cleanups = /** @type {(() => unknown)[]} */ ([]);
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #server;

  /** @param {string} name */
  read(name) {
    return fs.readFileSync(path.join(this.folder, name), "utf8");
  }

  /** @param {string} name @param {string} text */
  write(name, text) {
    fs.writeFileSync(path.join(this.folder, name), text);
  }

  /** @param {string[]} args */
  run(...args) {
    return spawnSync(ROUT, args, { cwd: this.folder, env: this.env, encoding: "utf8" });
  }

  /** Starts the server: on a free port or, after `stop`, on the same one. */
  async serve(args = ["--cards", POOL]) {
    const port = this.address ? new URL(this.address).port : "0";
    const server = spawn(ROUT, ["serve", "--json", "--port", port, ...args], {
      cwd: this.folder,
      env: this.env,
    });
    this.#server = server;
    const [line] = await once(createInterface(server.stdout), "line", {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    this.address = JSON.parse(line).address ?? assert.fail(line);
  }

  async stop() {
    if (this.#server?.kill()) await once(this.#server, "exit");
  }

  /** @param {string} at @param {BrowserContextOptions} options */
  async open(at, options = {}) {
    if (!this.address) await this.serve();
    const context = await browser.newContext({ baseURL: this.address, reducedMotion: "reduce", ...options });
    this.#cleanups.push(() => context.close());
    const isOwn = (/** @type {string} */ url) =>
      url.startsWith("file:") || new URL(url).origin === new URL(this.address).origin;
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (thrown) => this.trouble.push(String(thrown.error().stack)));
    context.on(
      "console",
      (said) => /Content.Security.Policy|Trusted/i.test(said.text()) && this.trouble.push(said.text()),
    );
    context.on("request", (sent) => isOwn(sent.url()) || this.trouble.push(sent.url()));
    const page = await context.newPage();
    await page.goto(at);
    return page;
  }

  async clear() {
    for (const cleanup of this.#cleanups) await cleanup();
    await this.stop();
    fs.rmSync(this.folder, { recursive: true });
  }
}

/** A test on a desk that holds the frozen pool's two decks. @param {string} name @param {(desk: Desk) => Promise<void>} body */
export function scenario(name, body) {
  test(name, async () => {
    const desk = new Desk();
    try {
      for (const deck of ["iron.deck", "tide.deck"]) desk.write(deck, caseText(deck));
      await body(desk);
    } finally {
      await desk.clear();
      assert.deepEqual(desk.trouble, []);
    }
  });
}

/** @param {string} name */
export function caseText(name) {
  return fs.readFileSync(path.join(REPOSITORY, "tests/cases", name), "utf8");
}

/** Waits until what is read matches. @param {() => string | Promise<string>} read @param {RegExp} pattern */
export async function comes(read, pattern) {
  const end = Date.now() + PATIENCE_MS;
  // The reading that matched is the one asserted, since the next may catch an element as it is redrawn.
  let text = await read();
  while (!pattern.test(text) && Date.now() < end) {
    await sleep(30);
    text = await read();
  }
  assert.match(text, pattern);
}

/** @param {Locator} where @param {RegExp} pattern */
export function shows(where, pattern) {
  return comes(async () => (await where.allInnerTexts()).join(" ").replace(/\s+/g, " "), pattern);
}

/** @param {Page} page @param {string | RegExp} name */
export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** Changes what the page posts to a route, as to make a run short or a deal seeded. @param {Page} page @param {string} route @param {object} changes */
export function amend(page, route, changes) {
  return page.route(`**/api/${route}`, (sent) => {
    const request = sent.request();
    return sent.continue(
      request.method() === "POST" ? { postData: { ...request.postDataJSON(), ...changes } } : {},
    );
  });
}

/** Clicks, and gives the file that is downloaded. @param {Page} page @param {Locator} control */
export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
}

/** Whether all of something is on screen without scrolling. @param {Locator} where */
export function isInSight(where) {
  return where.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth && bottom > top;
  });
}

/** @param {Page} page @param {string} name @param {number[]} bytes */
export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes },
  );
  await page.locator("main .page").dispatchEvent("drop", { dataTransfer });
}
