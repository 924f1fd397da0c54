// The queue of a deck's edits, under seeded sequences of edits, stops, lost answers, tabs and outside changes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as tick } from "node:timers/promises";
import { Refusal } from "../../templates/web/js/api.js";
import { Draft, HANDOVER_MS } from "../../templates/web/js/decks/draft.js";

const NAMES = ["Axe", "Bow", "Cat"];

/** Park and Miller's generator. @param {number} seed */
function chance(seed) {
  let state = seed * 7919 + 1;
  return (/** @type {number} */ limit) => (state = (state * 48271) % 2147483647) % limit;
}

/** @param {string} text */
const parse = (text) =>
  new Map([...text.matchAll(/^(\d+) (\w+)$/gm)].map(([, count, name]) => [name, Number(count)]));
/** @param {Iterable<[string, number, ...unknown[]]>} counts */
const write = (counts) =>
  [...counts]
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${count} ${name}\n`)
    .sort()
    .join("");
/** @param {number} status @param {string | null} [text] */
const refusal = (status, text) =>
  new Refusal(status, { errors: [{ severity: "error", message: "refused" }], text });

/** A server of deck files, and a browser's storage. A text with `?` in it cannot be read. @param {(limit: number) => number} below */
function world(below) {
  const [files, stored] = [
    new Map([
      ["a.deck", "2 Axe\n"],
      ["starter:b", "2 Axe\n"],
    ]),
    new Map(),
  ];
  const state = { files, isUp: true, losesAnswers: false, now: 1 };
  const study = (/** @type {string} */ text) => {
    if (text.includes("?")) throw refusal(422);
    return { text, listing: [...parse(text)].map(([name, count]) => ({ name, count, kind: "unit" })) };
  };
  /** @type {Record<string, (body: { text: string, base: string, edit: string, name: string, count: number, is_repeat: boolean }, file: string) => unknown>} */
  const routes = {
    "deck/check": ({ text }) => study(text),
    "deck/edit": ({ text, edit, name, count }) => {
      const counts = parse(study(text).text);
      return study(write(counts.set(name, count + (edit === "add" ? (counts.get(name) ?? 0) : 0))));
    },
    deck: ({ base, text }, file) => {
      if (files.get(file) !== base && files.get(file) !== text) throw refusal(409, files.get(file));
      files.set(file, text);
      return { text };
    },
    decks: ({ text }) => {
      const file = `copy-${files.size}.deck`;
      files.set(file, text);
      return { file, text };
    },
  };
  /** @template T @param {() => unknown} answer @returns {Promise<T>} */
  async function ask(answer) {
    for (let wait = below(3); wait > 0; wait--) await tick();
    if (!state.isUp) throw refusal(0);
    const given = answer();
    await tick();
    if (state.losesAnswers) throw refusal(0);
    return /** @type {T} */ (given);
  }
  /** @type {import("../../templates/web/js/decks/draft.js").Surroundings} */
  const around = {
    records: {
      read: (file) => structuredClone(stored.get(file) ?? null),
      write: (file, record) => Boolean(stored.set(file, structuredClone(record))),
      readHistory: () => null,
      writeHistory: () => {},
    },
    get: (_, { file }) => ask(() => ({ text: files.get(String(file)) })),
    send: (route, body, options) =>
      ask(() => routes[route](/** @type {never} */ (body), String(options?.params?.file))),
    now: () => (state.now += 1),
  };
  return { state, around };
}

/** Returns how many edits were made while the server was stopped. @param {number} seed */
async function run(seed) {
  const below = chance(seed);
  const { state, around } = world(below);
  const file = seed % 4 ? "a.deck" : "starter:b";
  const tabs = [await Draft.open(file, around), await Draft.open(file, around)];
  const wanted = parse("2 Axe\n");
  let [offline, outside] = [0, ""];
  for (let step = 0; step < 30; step++) {
    const [tab, name, kind] = [tabs[below(2)], NAMES[below(3)], below(12)];
    tab.takeUp();
    if (kind < 6) {
      const [edit, count] =
        kind < 4 ? /** @type {const} */ (["add", 1]) : /** @type {const} */ (["set", 1 + below(9)]);
      wanted.set(name, count + (edit === "add" ? (wanted.get(name) ?? 0) : 0));
      tab.edit({ edit: { edit, name, count }, kind: "unit" });
      assert.equal(write(tab.counts), write(wanted), `seed ${seed}, step ${step}`);
      offline += Number(!state.isUp);
    } else if (kind < 8) state.isUp = !state.isUp;
    else if (kind === 8) state.losesAnswers = !state.losesAnswers;
    else if (kind === 9)
      tab.write(tab.state.text.includes("?") ? tab.state.text.replace("?", "") : `${tab.state.text}?`);
    else if (kind === 10) state.now += HANDOVER_MS;
    else if (!outside && !state.isUp && !tab.isSaved && tab.file === "a.deck")
      state.files.set("a.deck", (outside = "9 Other\n"));
    // A browser tells its other tabs of each change to the storage.
    for (let wait = below(6); wait >= 0; wait--) {
      tabs.forEach((each) => each.takeUp());
      await tick();
    }
  }
  Object.assign(state, { isUp: true, losesAnswers: false });
  for (const tab of [...tabs, ...tabs, ...tabs]) {
    state.now += HANDOVER_MS;
    await tab.takeUp();
    if (tab.state.text.includes("?")) tab.write(tab.state.text.replaceAll("?", ""));
    await (tab.state.conflict ? tab.saveAsCopy() : tab.sync());
  }
  for (const tab of tabs)
    assert.deepEqual([tab.isSaved, state.files.get(tab.file)], [true, write(wanted)], `seed ${seed}`);
  if (outside) assert.equal(state.files.get("a.deck"), outside, `seed ${seed}`);
  return offline;
}

test("what a deck's tabs show is what is kept, and a change made elsewhere is never saved over", async () => {
  let offline = 0;
  for (let seed = 0; seed < 300; seed++) offline += await run(seed);
  assert.ok(offline > 1000, `${offline} edits were made with the server stopped`);
});
