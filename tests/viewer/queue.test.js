import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Queue } from "../../site_src/scripts/viewer/loading/queue.js";

/** A queue whose jobs end when the test says so. */
function bench(widths = { geometry: 2, textures: 2 }) {
  const queue = new Queue(widths);
  const started = [];
  const add = (name, { lane = "geometry", rank } = {}) => {
    const stop = new AbortController();
    const job = { abort: () => stop.abort() };
    const work = () =>
      new Promise((resolve, reject) => {
        started.push(name);
        Object.assign(job, { finish: resolve, fail: reject });
      });
    job.outcome = queue.run(lane, work, { signal: stop.signal, rank }).catch((error) => error.name);
    return job;
  };
  return { queue, started, add };
}

test("runs two jobs at once, and starts the next when one ends", async () => {
  const { started, add } = bench();
  const [first] = ["a", "b", "c", "d"].map((name) => add(name));
  await settle();
  assert.deepEqual(started, ["a", "b"]);
  first.finish("done");
  assert.equal(await first.outcome, "done");
  await settle();
  assert.deepEqual(started, ["a", "b", "c"]);
});

test("a full lane does not hold up another", async () => {
  const { started, add } = bench();
  for (const name of ["t1", "t2", "t3"]) add(name, { lane: "textures" });
  add("mesh");
  await settle();
  assert.deepEqual(started, ["t1", "t2", "mesh"]);
});

test("the lowest rank goes first, and equal ranks keep their order", async () => {
  const { started, add } = bench({ geometry: 1 });
  const ranks = { running: 9, late: 2, first: 1, second: 1 };
  const jobs = Object.fromEntries(Object.entries(ranks).map(([name, rank]) => [name, add(name, { rank })]));
  for (let step = 0; step < 3; step++) {
    jobs[started.at(-1)].finish();
    await settle();
  }
  assert.deepEqual(started, ["running", "first", "second", "late"]);
});

test("a job that is aborted while it waits never starts", async () => {
  const { started, add } = bench({ geometry: 1 });
  const [running, dropped] = ["running", "dropped", "kept"].map((name) => add(name));
  dropped.abort();
  assert.equal(await dropped.outcome, "AbortError");
  running.finish();
  await settle();
  assert.deepEqual(started, ["running", "kept"]);
});

test("a job that is aborted just as its turn comes passes the turn on", async () => {
  const { started, add } = bench({ geometry: 1 });
  const [running, dropped] = ["running", "dropped", "kept"].map((name) => add(name));
  running.finish();
  queueMicrotask(dropped.abort);
  await settle();
  assert.deepEqual(started, ["running", "kept"]);
});

test("an aborted job keeps its place until it has ended", async () => {
  const { started, add } = bench({ geometry: 1 });
  const [running] = ["running", "next"].map((name) => add(name));
  running.abort();
  await settle();
  assert.deepEqual(started, ["running"]);
});

test("a job that fails gives up its place", async () => {
  const { started, add } = bench({ geometry: 1 });
  const [broken] = ["broken", "next"].map((name) => add(name));
  broken.fail(new RangeError());
  assert.equal(await broken.outcome, "RangeError");
  await settle();
  assert.deepEqual(started, ["broken", "next"]);
});

test("under random ends, failures and aborts the width holds and no job is stranded", async () => {
  let seed = 7;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const queue = new Queue({ lane: 2 });
  let running = 0;
  let most = 0;
  const pause = async () => {
    for (let turns = random(4); turns > 0; turns--) await settle();
  };
  const work = async () => {
    most = Math.max(most, ++running);
    await pause();
    running--;
    if (random(5) === 0) throw new Error("failed");
  };
  const jobs = Array.from({ length: 500 }, () => {
    const stop = new AbortController();
    if (random(3) === 0) pause().then(() => stop.abort());
    return queue.run("lane", work, { signal: stop.signal, rank: random(3) });
  });
  await Promise.allSettled(jobs);
  assert.deepEqual({ most, running }, { most: 2, running: 0 });
});
