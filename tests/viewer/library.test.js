import assert from "node:assert/strict";
import { test } from "node:test";
import { Library } from "../../site_src/scripts/viewer/loading/library.js";

function shelf(budget) {
  const disposed = [];
  const library = new Library(
    (url) => ({ bytes: 40, idle: true, dispose: () => disposed.push(url) }),
    budget,
  );
  return { library, disposed };
}

test("an address always gives the same entry", () => {
  const { library } = shelf(100);
  assert.equal(library.use("a"), library.use("a"));
  assert.equal(library.bytes, 40);
});

test("evicts the least recently used until the budget holds", () => {
  const { library, disposed } = shelf(100);
  for (const url of ["a", "b", "c", "a", "d"]) library.use(url);
  library.trim();
  assert.deepEqual(disposed, ["b", "c"]);
  assert.equal(library.bytes, 80);
});

test("never evicts what a view is showing", () => {
  const { library, disposed } = shelf(10);
  library.use("shown").idle = false;
  library.use("idle");
  library.trim();
  assert.deepEqual(disposed, ["idle"]);
});

test("keeps no entry for a scene that was scrolled past before anything came", () => {
  const { library, disposed } = shelf(100);
  library.use("loaded");
  library.use("empty").bytes = 0;
  library.trim();
  assert.deepEqual(disposed, ["empty"]);
});
