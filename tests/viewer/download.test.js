import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { download } from "../../site_src/scripts/viewer/loading/download.js";
import { asText, fakeNetwork } from "./network.js";

const URL = "http://site.test/scene.glb";

function withClock(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  return async (seconds) => {
    await settle();
    t.mock.timers.tick(seconds * 1000);
    await settle();
  };
}

test("joins the chunks and reports progress", async (t) => {
  const requests = fakeNetwork(t);
  const progress = [];
  const result = download(URL, asText, { onProgress: (fraction) => progress.push(fraction) });
  requests[0].send("a");
  requests[0].answer("bcd", { headers: { "Content-Length": "4" } });
  assert.equal(await result, "abcd");
  assert.deepEqual(progress, [0.25, 1]);
});

test("tries once more after an error status, past the cache, and then gives up", async (t) => {
  const requests = fakeNetwork(t);
  const refused = assert.rejects(download(URL, asText), /answered 503/);
  requests[0].answer("", { status: 500 });
  await settle();
  requests[1].answer("", { status: 503 });
  await refused;
  assert.deepEqual(
    requests.map(({ cache }) => cache),
    ["default", "reload"],
  );
});

test("tries once more when the bytes do not decode", async (t) => {
  const requests = fakeNetwork(t);
  const result = download(URL, (bytes) => JSON.parse(asText(bytes)));
  requests[0].answer("[1, 2");
  await settle();
  requests[1].answer("[1, 2]");
  assert.deepEqual(await result, [1, 2]);
});

test("aborts after 20 seconds without data", async (t) => {
  const wait = withClock(t);
  const requests = fakeNetwork(t);
  const refused = assert.rejects(download(URL, asText), /timed out/);
  await wait(19.9);
  assert.equal(requests[0].signal.aborted, false);
  await wait(0.1);
  assert.equal(requests[0].signal.aborted, true);
  await wait(20);
  await refused;
  assert.equal(requests.length, 2);
});

test("lets a steady download take ten minutes", async (t) => {
  const wait = withClock(t);
  const requests = fakeNetwork(t);
  const result = download(URL, asText);
  requests[0].open();
  for (let step = 0; step < 40; step++) {
    await wait(15);
    requests[0].send("x");
  }
  requests[0].end();
  assert.equal(await result, "x".repeat(40));
  assert.equal(requests.length, 1);
});

test("does not try again once nobody wants the file", async (t) => {
  const requests = fakeNetwork(t);
  const stop = new AbortController();
  const result = download(URL, asText, { signal: stop.signal });
  stop.abort();
  await assert.rejects(result, { name: "AbortError" });
  assert.equal(requests.length, 1);
});
