import assert from "node:assert/strict";
import { test } from "node:test";
import { Box3, PerspectiveCamera, Vector3 } from "three";
import { framePose } from "../../site_src/scripts/viewer/camera/framing.js";
import { cameraOf, poseOf } from "../../site_src/scripts/viewer/camera/pose.js";
import { Rig } from "../../site_src/scripts/viewer/camera/rig.js";

const ROOM = { min: [-3, 0, -2], max: [3, 2.5, 2] };
let seed = 11;
const random = () => {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
};

function framedRig() {
  const rig = new Rig();
  rig.frame(ROOM, null);
  return rig;
}

test("the default framing holds any box whole and close, at any scale", () => {
  for (let round = 0; round < 300; round++) {
    const scale = 10 ** (random() * 8 - 4);
    const min = [0, 1, 2].map(() => (random() - 0.5) * 20 * scale);
    const max = min.map((least) => least + (0.05 + random()) * scale);
    const { position, target, fov } = cameraOf(framePose({ min, max }));

    const camera = new PerspectiveCamera(fov, 4 / 3, scale / 100, scale * 100);
    camera.position.fromArray(position);
    camera.lookAt(...target);
    camera.updateMatrixWorld();
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
      new Vector3(...[0, 1, 2].map((axis) => (corner & (1 << axis) ? max : min)[axis])).project(camera),
    );
    const seen = new Box3().setFromPoints(corners);
    const reach = Math.max(seen.max.x, seen.max.y, -seen.min.x, -seen.min.y);
    assert.ok(reach > 0.9 && reach <= 1, `${reach} for ${min} to ${max}`);
  }
});

test("a single point still gets a camera", () => {
  assert.ok(poseOf(cameraOf(framePose({ min: [1, 2, 3], max: [1, 2, 3] }))));
});

test("a camera survives the trip through a pose", () => {
  for (let round = 0; round < 100; round++) {
    const [position, target] = [0, 1].map(() => [0, 1, 2].map(() => random() * 100 - 50));
    const back = cameraOf(poseOf({ position, target, fov: 50 }));
    assert.ok(new Vector3(...back.position).distanceTo(new Vector3(...position)) < 1e-9);
    assert.deepEqual([back.target, back.fov], [target, 50]);
  }
});

test("a mangled camera is no camera", () => {
  const good = { position: [1, 2, 3], target: [0, 0, 0] };
  const faults = [{ position: [1, 2] }, { target: [0, Number.NaN, 0] }, { fov: 0 }, { target: [1, 2, 3] }];
  assert.ok(poseOf(good));
  for (const fault of faults) assert.equal(poseOf({ ...good, ...fault }), null);
});

test("a camera placed before the framing stays, and a reset goes to the framing", () => {
  const rig = new Rig();
  const placed = poseOf({ position: [9, 9, 9], target: [0, 0, 0] });
  rig.place(placed);
  rig.frame(ROOM, null);
  assert.equal(rig.pose, placed);
  rig.reset();
  assert.deepEqual(rig.goal, framePose(ROOM));
});

test("a move stops the rotation, and glides to rest however slow the frames are", () => {
  for (const frameMs of [4, 16, 1000]) {
    const rig = framedRig();
    rig.orbit(1, 0);
    for (let ms = 0; ms < 300; ms += frameMs) rig.advance(frameMs);
    assert.deepEqual([rig.rotating, rig.gliding, rig.pose.yaw], [false, false, rig.home.yaw + 1]);
  }
});

test("orbiting stops short of the poles, and zooming says when it has reached its end", () => {
  const rig = framedRig();
  rig.orbit(0, 9);
  assert.ok(rig.goal.pitch < Math.PI / 2);
  assert.deepEqual([rig.zoom(1e6), rig.zoom(2), rig.zoom(0.5)], [true, false, true]);
});
