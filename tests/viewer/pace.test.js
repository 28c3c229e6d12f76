import assert from "node:assert/strict";
import { test } from "node:test";
import { Pace, restAfter } from "../../site_src/scripts/viewer/pace.js";

function after(frames, pace = new Pace()) {
  for (const ms of frames) pace.record(ms);
  return pace;
}

test("smooth frames stay sharp and never wait", () => {
  const { scale, overloaded } = after(Array(100).fill(16));
  assert.deepEqual([scale, overloaded, restAfter(16)], [1, false, 0]);
});

test("slow frames lower the resolution first, and stop rotation only if that does not help", () => {
  const pace = after([300, 300]);
  assert.deepEqual([pace.scale, pace.overloaded], [0.5, false]);
  assert.equal(after([300, 300], pace).overloaded, true);
});

test("a passing hitch is forgotten", () => {
  const { scale, overloaded } = after([500, 500, ...Array(60).fill(16)]);
  assert.deepEqual([scale, overloaded], [1, false]);
});

test("a slow frame is followed by a longer rest", () => {
  assert.ok(restAfter(100) > 100);
});
