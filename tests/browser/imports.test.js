import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL("../../templates/web/js", import.meta.url));

/** The modules that one imports, for its code or for its types. @param {string} file */
function importsOf(file) {
  const found = fs.readFileSync(file, "utf8").matchAll(/(?:from |import\(?\s*)"(\.[^"]+)"/g);
  return [...found].map(([, name]) => path.resolve(path.dirname(file), name));
}

test("no modules of the page import each other in a circle, and main.js reaches them all", () => {
  const done = new Set();
  const visit = (/** @type {string} */ file, /** @type {string[]} */ chain) => {
    assert.ok(!chain.includes(file), [...chain, file].join(" imports "));
    if (!done.has(file)) importsOf(file).forEach((next) => visit(next, [...chain, file]));
    done.add(file);
  };
  visit(path.join(SOURCE, "main.js"), []);
  const all = fs
    .readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".js"));
  assert.deepEqual([...done].sort(), all.map((name) => path.join(SOURCE, name)).sort());
});
