// Finds the features in bundled code that MDN's compatibility data says some supported browser lacks.
import { createRequire } from "node:module";
import { transform } from "lightningcss";
import { FLOOR } from "../../scripts/browser-floor.mjs";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const isAtMost = (version, most) =>
  typeof version === "string" &&
  version !== "preview" &&
  version.replace("≤", "").localeCompare(most, "en", { numeric: true }) <= 0;

/** A prefix counts if the code has that too, as `text` shows. */
function isSupported(feature, text = "", name = "") {
  return Object.entries(FLOOR).every(([browser, floor]) =>
    [feature.__compat.support[browser === "ios" ? "safari_ios" : browser]]
      .flat()
      .some(
        (support) =>
          isAtMost(support.version_added, floor) &&
          !isAtMost(support.version_removed, floor) &&
          !support.flags &&
          !support.alternative_name &&
          (!support.prefix || text.includes(support.prefix + name)),
      ),
  );
}

const own = (holder, key) =>
  holder && Object.hasOwn(holder, key) && holder[key].__compat ? holder[key] : undefined;
const matches = (text, pattern) =>
  new Set([...text.matchAll(pattern)].map(([, ...parts]) => parts.join(" ")));

/** Every entry under `holder`, at any depth, by its own name. */
function byName(holder, found = new Map()) {
  for (const [name, feature] of Object.entries(holder)) {
    if (name === "__compat") continue;
    if (feature.__compat) found.set(name, [...(found.get(name) ?? []), feature]);
    byName(feature, found);
  }
  return found;
}

const cssTypes = byName(data.css.types);

/** The properties, keywords, functions, selectors and at-rules of a stylesheet that are too new. */
export function newerCss(stylesheet) {
  // What `@supports` guards may be as new as it likes.
  const visitor = { Rule: { supports: () => [] } };
  const text = transform({ code: Buffer.from(stylesheet), minify: true, visitor }).code.toString();
  const newer = [];
  const check = (label, feature, name) => feature && !isSupported(feature, text, name) && newer.push(label);
  for (const declaration of matches(text, /[{;]([a-z][a-z-]*):([^;{}]*)(?=[;}])/g)) {
    const [name, ...words] = declaration.split(/[ ,]/);
    // A touch screen has no cursor, so iOS lacks every one.
    const property = name !== "cursor" && own(data.css.properties, name);
    if (property && !isSupported(property, text, name)) newer.push(name);
    else for (const word of words) check(`${name}: ${word}`, own(property, word), word);
  }
  for (const name of matches(text, /([a-z-]+)\(/g)) {
    if (cssTypes.get(name)?.every((feature) => !isSupported(feature))) newer.push(`${name}()`);
  }
  for (const name of matches(text, /\b(rgb|hsl|oklch|oklab)\(from /g)) {
    check(`${name}(from)`, data.css.types.color[name].relative_syntax);
  }
  for (const name of matches(text, /:([a-z][a-z-]*)(?=[^;{}]*\{)/g))
    check(`:${name}`, own(data.css.selectors, name), name);
  for (const name of matches(text, /@([a-z-]+)/g)) check(`@${name}`, own(data.css["at-rules"], name), name);
  if (/content:"[^"]*" ?\//.test(text)) check("content: / alt", data.css.properties.content.alt_text);
  if (/[{;}]&|&[\s:.>[]/.test(text)) check("nesting", data.css.selectors.nesting);
  return [...new Set(newer)];
}

const globals = { ...data.api, ...data.javascript.builtins };
const members = new Map();
for (const [owner, features] of Object.entries(globals)) {
  // Code can reach WebXR and WebGL's extensions only after asking whether they exist.
  if (/^(XR|WEBGL_|EXT_)/.test(owner)) continue;
  for (const key of Object.keys(features).filter((key) => own(features, key))) {
    const name = key.replace(/_static$/, "");
    members.set(name, [...(members.get(name) ?? []), features[key]]);
  }
}

/**
 * The classes, static functions and methods in a script that are too new. The bundler lowers syntax.
 * Types are not known, so a method counts only if nothing old enough has one of that name, and
 * `everything`, which is all of the site's code, defines none.
 */
export function newerScript(script, everything = script) {
  const newer = [];
  for (const name of matches(script, /\bnew ([A-Z]\w{3,})/g)) {
    if (own(globals, name) && !isSupported(globals[name])) newer.push(name);
  }
  for (const pair of matches(script, /(?<![\w.$])([A-Z]\w{2,}|navigator|document)\.(\w+)/g)) {
    const [owner, name] = pair.split(" ");
    const holder = own(globals, owner[0].toUpperCase() + owner.slice(1));
    const feature = own(holder, `${name}_static`) ?? own(holder, name);
    if (feature && !isSupported(feature)) newer.push(`${owner}.${name}`);
  }
  for (const name of matches(script, /(?<![\w$])([a-z]\w{2,})\(/g)) {
    const isOnlyNew = members.get(name)?.every((feature) => !isSupported(feature));
    if (isOnlyNew && !defines(everything, name)) newer.push(`${name}()`);
  }
  return newer;
}

const defines = (code, name) =>
  new RegExp(`(?<![\\w.$])${name}(:|\\([^()]*\\)\\{)|\\.${name}=[^=]`).test(code);
