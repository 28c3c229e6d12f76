import assert from "node:assert/strict";
import { test } from "node:test";
import { groundReach } from "../../site_src/scripts/viewer/drawing/ground.js";

const region = { x: 0, y: 0, z: 0, w: 100 };
const post = { min: [-1, 0, -1], max: [1, 20, 1] };
const lowSunFromTheRight = { x: 0.8, y: 0.8, z: 0 };

test("the floor holds the tip of a shadow and the widest blur, and little more", () => {
  const [[left, right], [back, front]] = groundReach(region, lowSunFromTheRight, post);
  const blur = 0.065 * region.w;
  for (const [reach, needed] of [
    [-left, 21 + blur],
    [right, 1 + blur],
    [-back, 1 + blur],
    [front, 1 + blur],
  ]) {
    assert.ok(reach > needed && reach < needed + 2, `${reach} for ${needed}`);
  }
});

test("the floor never leaves its region, and fills it when the casters are not known", () => {
  const whole = [
    [-50, 50],
    [-50, 50],
  ];
  const vast = { min: [-900, 0, -900], max: [900, 5, 900] };
  assert.deepEqual(groundReach(region, lowSunFromTheRight, vast), whole);
  assert.deepEqual(groundReach(region, lowSunFromTheRight, null), whole);
});
