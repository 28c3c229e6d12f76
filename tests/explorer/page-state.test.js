import assert from "node:assert/strict";
import test from "node:test";
import { orderCases } from "../../site_src/scripts/shared/case-order.js";
import { pageState } from "../../site_src/scripts/shared/page-state.js";

const HUB = "https://huggingface.co";

/** A page in a frame, with a history of its own. */
function framedPage(search, origin = HUB) {
  const entries = [{ search, mark: null }];
  const [posted, shown] = [[], []];
  let onPop;
  const entry = (mark, url) => ({
    mark,
    search: url ? new URL(url, "https://a.example").search : location.search,
  });
  Object.assign(globalThis, {
    window: {},
    parent: { postMessage: (message, to) => posted.push([message.queryString, to]) },
    addEventListener: (_, listener) => (onPop = listener),
    location: {
      pathname: "/",
      hash: "",
      ancestorOrigins: [origin],
      get search() {
        return entries.at(-1).search;
      },
    },
    history: {
      get state() {
        return entries.at(-1).mark;
      },
      pushState: (mark, _, url) => entries.push(entry(mark, url)),
      replaceState: (mark, _, url) => entries.splice(-1, 1, entry(mark, url)),
      back: () => entries.pop() && onPop(),
    },
  });
  const state = pageState("cases", { track: "", models: [], open: "" });
  state.watch((now) => shown.push(now));
  return { state, posted, shown, steps: () => entries.map(({ search }) => search) };
}

test("only a push that changes something is a step, and a record draws nothing", () => {
  const { state, shown, steps } = framedPage("?track=a");
  state.push({ models: ["x", "y"] });
  state.push({ track: "a" });
  state.replace({ track: "b" });
  state.record({ models: [] });
  assert.deepEqual(steps(), ["?track=a", "?track=b"]);
  assert.deepEqual(shown.at(-1), { track: "b", models: ["x", "y"], open: "" });
});

test("closing a dialog takes back the step that opened it, once", () => {
  const { state, steps } = framedPage("?track=a");
  state.open({ open: "1" });
  state.replace({ open: "2" });
  state.close({ open: "" });
  state.close({ open: "" });
  assert.deepEqual(steps(), ["?track=a"]);
});

test("closing a dialog that a link opened stays on the page", () => {
  const { state, steps } = framedPage("?track=a&open=1");
  state.close({ open: "" });
  assert.deepEqual(steps(), ["?track=a"]);
});

test("the Hub hears of each change and of Back, and no other parent does", () => {
  const { state, posted } = framedPage("?track=a&__sign=secret");
  state.push({ models: ["x"] });
  history.back();
  assert.deepEqual(posted, [
    ["page=cases&track=a&models=x", HUB],
    ["page=cases&track=a", HUB],
  ]);
  const elsewhere = framedPage("", "https://blog.example");
  elsewhere.state.push({ track: "a" });
  assert.deepEqual(elsewhere.posted, []);
});

test("cases are ordered in the metric's direction, within a group, with the unscored last", () => {
  const cases = { ids: [..."abcde"], groups: [["in"], ["in"], ["out"], ["in"], ["in"]] };
  const cells = { values: [2, null, 9, 5, 2] };
  const order = (lowerIsBetter, group, order) =>
    orderCases({ cases, lowerIsBetter }, { group, order }, cells);
  assert.deepEqual(order(false, "in", ""), [3, 0, 4, 1]);
  assert.deepEqual(order(false, "in", "worst"), [0, 4, 3, 1]);
  assert.deepEqual(order(true, "", "worst"), [2, 3, 0, 4, 1]);
  assert.deepEqual(order(true, "unknown", ""), [0, 4, 3, 2, 1]);
});
