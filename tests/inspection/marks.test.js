import assert from "node:assert/strict";
import { test } from "node:test";
import { Catalogue } from "../../site_src/scripts/inspection/catalogue.js";
import { markText, markValue } from "../../site_src/scripts/inspection/marks.js";

/** Seen along +z, a turn from +x to +y is clockwise. */
const twisted = (degrees) => {
  const turn = (degrees * Math.PI) / 180;
  const far = [2 * Math.cos(turn), 2 * Math.sin(turn), 4];
  return { points: [[1, 0, -1], [0, 0, 0], [0, 0, 3], far] };
};

test("a dihedral is positive clockwise, the same from either end, and opposite in a mirror", () => {
  for (let degrees = -175; degrees < 180; degrees += 5) {
    const { points } = twisted(degrees);
    const mirrored = points.map(([x, y, z]) => [-x, y, z]);
    for (const [seen, sign] of [
      [points, 1],
      [points.toReversed(), 1],
      [mirrored, -1],
    ]) {
      assert.ok(Math.abs(markValue({ points: seen }) - sign * degrees) < 1e-9, `${degrees}`);
    }
  }
});

test("a dihedral's text has its sign, but for 0 and 180", () => {
  const texts = [60, -60, -0.01, -179.99].map((degrees) => markText(twisted(degrees), "Å"));
  assert.deepEqual(texts, ["+60.0°", "−60.0°", "0.0°", "180.0°"]);
});

test("points that define no angle give no figure", () => {
  const [a, b, c, d] = [
    [0, 0, 0],
    [1, 0, 0],
    [2, 0, 0],
    [2, 1, 0],
  ];
  assert.equal(markText({ points: [a, b, c, d] }, ""), "No angle");
  assert.equal(markText({ points: [a, a, d] }, ""), "No angle");
  assert.equal(markText({ points: [a, c, d] }, ""), "90.0°");
  assert.equal(markText({ points: [a, b, c] }, ""), "180.0°");
});

test("a search puts whole words first, and a residue before its atoms", () => {
  const names = ["A/HIS 187/CA", "A/HIS 87/CA", "A/HEM 142/FE"];
  const catalogue = new Catalogue(["A", "A/HEM 142/FE"], { names, positions: names.map(() => [0, 0, 0]) });
  const found = (query) => catalogue.find(query).map(({ name }) => name);
  assert.deepEqual(found("his 87"), ["A/HIS 87", "A/HIS 87/CA", "A/HIS 187", "A/HIS 187/CA"]);
  assert.deepEqual(found("HIS87 ca"), ["A/HIS 87/CA"]);
  assert.deepEqual(catalogue.find("hem")[0].parts, ["A/HEM 142/FE"]);
});
