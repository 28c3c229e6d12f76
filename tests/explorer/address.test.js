import assert from "node:assert/strict";
import test from "node:test";
import { cameraText, readCamera } from "../../site_src/scripts/explorer/camera-text.js";
import { explorerState, linkTo } from "../../site_src/scripts/explorer/state.js";
import { positionsInView } from "../../site_src/scripts/shared/windowing.js";

test("any id survives the address", () => {
  for (const id of ["a&b=c", "a,b", "%2C", "50% + #1", "é/../ü", "__proto__"]) {
    const state = explorerState.read(linkTo({ case: id, models: [id, "b"], runs: ["", id] }));
    assert.deepEqual([state.case, state.models, state.runs], [id, [id, "b"], ["", id]]);
  }
});

test("a camera survives the address at any scale, far from the origin", () => {
  for (let power = -9; power <= 9; power++) {
    const scale = 10 ** power;
    const target = [12345.678 * scale, 0, -scale];
    const position = target.map((value) => value + 1.23456 * scale);
    const read = readCamera(cameraText({ position, target, fov: 40 }));
    assert.ok(Math.abs(read.position[0] - position[0]) < scale / 100, `at 1e${power}`);
  }
});

test("a damaged camera is ignored", () => {
  for (const text of [
    "",
    "1,2,3",
    "1,2,3,0,0,0,",
    "1,1,1,1,1,1,40",
    "1,2,3,0,0,0,180",
    "1e999,2,3,0,0,0,40",
  ]) {
    assert.equal(readCamera(text), null, text);
  }
});

test("the positions in view cover the box at every offset", () => {
  for (let offset = 0; offset <= 9700; offset += 7) {
    const positions = positionsInView(offset, 300, 10, 1000);
    assert.ok(positions[0] * 10 <= offset && (positions.at(-1) + 1) * 10 >= offset + 300, `at ${offset}`);
    assert.ok(positions.length < 50 && positions.at(-1) < 1000);
  }
});
