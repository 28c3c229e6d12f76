// Fails when a feature that a supported browser lacks gets into site_src/dist. Bundle first.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { FLOOR } from "../../scripts/browser-floor.mjs";
import { newerCss, newerScript } from "./features.js";

const ROOT = new URL("../../", import.meta.url);

/** A browser that lacks one of these skips it, and the page still works. Each says what is lost. */
const OPTIONAL = {
  "@starting-style": "a poster's fade",
  ClipboardItem: "copying a table's LaTeX, which is then downloaded",
  "content: / alt": "an arrow, and the words over a scene that is loading",
  "forced-color-adjust": "nothing: such a browser forces no colours",
  "print-color-adjust: exact": "nothing: its prefixed form works",
  "scrollbar-gutter": "the room kept for a scrollbar",
  "scrollbar-width": "a hidden scrollbar",
  "text-decoration: dotted": "the dots of an underline",
  "text-decoration: solid": "the same",
  "text-indent: each-line": "the indent of a wrapped line of BibTeX",
  "text-indent: hanging": "the same",
  "text-size-adjust": "nothing: it is for phones, which have the prefixed form",
  "text-wrap": "evenly broken lines",
};

/** three.js and Spark, which are in the .bin files, look for each of these before they use it. */
const LOOKED_FOR =
  /^(AbortSignal\.any|Symbol\.dispose|(Error\.)?captureStackTrace|navigator\.(xr|userAgentData))/;
/** Their code for WebXR and for HTML as a texture never runs here, and these words only resemble a feature. */
const UNUSED = /XR|Element(Image|SubImage)|^(getPose|requestPaint|layout|renderStart|build|grow)\(/;

function filesIn(folder, pattern) {
  const names = readdirSync(new URL(folder, ROOT), { recursive: true }).filter((name) => pattern.test(name));
  assert.ok(names.length, `${folder} has nothing like ${pattern}`);
  return names.map((name) => {
    const bytes = readFileSync(new URL(folder + name, ROOT));
    return { name, text: String(name.endsWith(".bin") ? gunzipSync(bytes) : bytes) };
  });
}

const required = (name, features) =>
  features
    .filter((feature) => !(feature in OPTIONAL))
    .filter((feature) => !(name.endsWith(".bin") && (LOOKED_FOR.test(feature) || UNUSED.test(feature))))
    .map((feature) => `${name}: ${feature}`);

test("the stylesheets need nothing newer than the floor", () => {
  const sheets = filesIn("site_src/dist/", /\.css$/);
  assert.deepEqual(
    sheets.flatMap(({ name, text }) => required(name, newerCss(text))),
    [],
  );
});

test("the scripts, with their libraries, need nothing newer than the floor", () => {
  // axe-core runs only in `sceneboard qa`.
  const scripts = filesIn("site_src/dist/", /^(?!axe-|core-).*\.(js|bin)$/);
  const everything = scripts.map(({ text }) => text).join("\n");
  assert.deepEqual(
    scripts.flatMap(({ name, text }) => required(name, newerScript(text, everything))),
    [],
  );
});

test("no template has light-dark(), since the bundler never sees it there", () => {
  const templates = filesIn("site_src/templates/", /\.html$/);
  assert.deepEqual(
    templates.filter(({ text }) => text.includes("light-dark(")).map(({ name }) => name),
    [],
  );
});

test("a newer feature is found, and an older, prefixed or guarded one is not", () => {
  const css = "a{color:light-dark(var(--a),red);user-select:none;field-sizing:content}b:popover-open{top:0}";
  assert.deepEqual(newerCss(css).sort(), [":popover-open", "field-sizing", "light-dark()", "user-select"]);
  const safe = "a:has(b){-webkit-user-select:none;user-select:none}@supports(top:0){a{field-sizing:content}}";
  assert.deepEqual(newerCss(safe), []);
  const script =
    "AbortSignal.any([]);Object.groupBy(a);new Float16Array;a.isSubsetOf(b);a.toSorted();new Map";
  assert.deepEqual(
    newerScript(script)
      .filter((name) => !["any()", "groupBy()"].includes(name))
      .sort(),
    ["AbortSignal.any", "Float16Array", "Object.groupBy", "isSubsetOf()"],
  );
});

test("the manual states the floor", () => {
  const manual = readFileSync(new URL("docs/browsers.md", ROOT), "utf8");
  for (const version of Object.values(FLOOR)) assert.ok(manual.includes(`| ${version} |`), version);
});
