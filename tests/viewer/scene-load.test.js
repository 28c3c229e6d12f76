import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Queue } from "../../site_src/scripts/viewer/loading/queue.js";
import { LANES } from "../../site_src/scripts/viewer/loading/scene-files.js";
import { SceneLoad } from "../../site_src/scripts/viewer/loading/scene-load.js";
import { asText, fakeNetwork } from "./network.js";

const MANIFEST = JSON.stringify({
  detail: [],
  focus: { min: [0, 0, 0], max: [1, 1, 1] },
  stages: [
    { name: "preview", files: ["preview"] },
    { name: "geometry", files: ["geometry"] },
    { name: "textures", files: ["t1", "t2", "t3"] },
  ],
});

/** A scene that one view holds, on a network that the test answers. */
function holding(t, { damaged = 0, damagedTextures = 0 } = {}) {
  const requests = fakeNetwork(t);
  const disposed = [];
  const applied = [];
  const decodeModel = async ([{ bytes }]) => ({
    name: asText(bytes),
    async applyTextures(texture) {
      if (damagedTextures-- > 0) throw new Error("damaged");
      applied.push(`${asText(texture)} on ${this.name}`);
    },
    measureBytes: () => 1,
    dispose: () => disposed.push(asText(bytes)),
  });
  const engine = {
    decodeModel: (files) => (damaged-- > 0 ? Promise.reject(new Error("damaged")) : decodeModel(files)),
  };
  const load = new SceneLoad("http://site.test/manifest", new Queue(LANES), async () => engine);
  const hold = (view = "view") => load.hold(view, { detail: false, changed() {} });
  const open = () => requests.filter((request) => !request.done && !request.signal.aborted);
  const reply = async (names, status) => {
    for (const name of names) {
      await settle();
      const request = open().find((candidate) => candidate.name === name);
      request.answer(name === "manifest" ? MANIFEST : name, { status });
    }
    await settle();
  };
  hold();
  t.after(() => load.release("view"));
  return {
    load,
    hold,
    disposed,
    applied,
    damageNext() {
      damaged = 1;
    },
    requests,
    waitingFor: () => open().map(({ name }) => name),
    serve: (...names) => reply(names, 200),
    refuse: (name) => reply([name, name], 500),
  };
}

test("the geometry replaces the preview, and textures wait for the first frame, two at a time", async (t) => {
  const { load, serve, waitingFor, disposed } = holding(t);
  await serve("manifest", "preview");
  assert.deepEqual([load.stage, waitingFor()], ["preview", ["geometry"]]);
  await serve("geometry");
  assert.deepEqual([load.stage, disposed, waitingFor()], ["geometry", ["preview"], []]);
  load.noteDrawn();
  await settle();
  assert.deepEqual(waitingFor(), ["t1", "t2"]);
  await serve("t1", "t2", "t3");
  assert.deepEqual([load.stage, load.busy, load.problem], ["textures", false, null]);
});

test("requests end with the last view, and loading later goes on from there", async (t) => {
  const { load, hold, serve, waitingFor } = holding(t);
  hold("other");
  await serve("manifest", "preview");
  load.release("other");
  assert.deepEqual(waitingFor(), ["geometry"]);
  load.release("view");
  assert.deepEqual([waitingFor(), load.busy], [[], false]);
  hold();
  await settle();
  assert.deepEqual([waitingFor(), load.problem], [["geometry"], null]);
});

test("a preview that fails is skipped", async (t) => {
  const { load, serve, refuse } = holding(t);
  await serve("manifest");
  await refuse("preview");
  await serve("geometry");
  assert.deepEqual([load.stage, load.problem], ["geometry", null]);
});

test("geometry that fails leaves the preview", async (t) => {
  const { load, serve, refuse } = holding(t);
  await serve("manifest", "preview");
  await refuse("geometry");
  assert.deepEqual([load.model.name, load.problem, load.busy], ["preview", "geometry", false]);
});

test("a retry asks only for the texture that failed", async (t) => {
  const { load, serve, refuse, waitingFor } = holding(t);
  load.noteDrawn();
  await serve("manifest", "preview", "geometry");
  await refuse("t1");
  await serve("t2", "t3");
  assert.deepEqual([load.stage, load.problem], ["geometry", "textures"]);
  load.retry();
  await settle();
  assert.deepEqual(waitingFor(), ["t1"]);
});

test("a file that does not decode is fetched once more, past the cache", async (t) => {
  const { load, serve, requests } = holding(t, { damaged: 1 });
  await serve("manifest", "preview", "preview");
  assert.deepEqual([load.stage, requests[2].cache], ["preview", "reload"]);
});

test("textures that come before their geometry leave the queue, and go on it when it has come", async (t) => {
  const { load, serve, waitingFor, applied, damageNext } = holding(t);
  await serve("manifest", "preview");
  load.noteDrawn();
  damageNext();
  await serve("geometry", "t1", "t2");
  assert.deepEqual([load.stage, waitingFor(), applied], ["preview", ["geometry", "t3"], []]);
  await serve("geometry", "t3");
  assert.deepEqual(
    [load.stage, applied],
    ["textures", ["t1 on geometry", "t2 on geometry", "t3 on geometry"]],
  );
});

test("such a texture, if damaged, is fetched again past the cache", async (t) => {
  const { load, serve, requests, damageNext } = holding(t, { damagedTextures: 1 });
  await serve("manifest", "preview");
  load.noteDrawn();
  damageNext();
  await serve("geometry", "t1", "t2", "t3", "geometry", "t1");
  assert.deepEqual([load.stage, requests.at(-1).cache], ["textures", "reload"]);
});
