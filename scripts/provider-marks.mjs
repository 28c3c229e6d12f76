// Collects one-colour marks on a 24 by 24 grid, by name, so that a build needs no Node.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

const LOBEHUB = "node_modules/@lobehub/icons-static-svg/icons";
const SIMPLE_ICONS = "node_modules/simple-icons/icons";
// Makers of models and 3D tools that Lobehub lacks.
const FROM_SIMPLE_ICONS = "autodesk blender databricks epicgames intel meituan naver unity xiaomi".split(" ");

function shapes(path) {
  const [, attributes, body] = readFileSync(path, "utf8").match(/<svg([^>]*)>(.*)<\/svg>/s);
  // Ids inside a mark could clash with the page's.
  if (!attributes.includes('viewBox="0 0 24 24"') || body.includes(" id=")) return undefined;
  const drawing = body.replace(/<title>.*?<\/title>/s, "");
  return attributes.includes("evenodd") ? `<g fill-rule="evenodd">${drawing}</g>` : drawing;
}

export function providerMarks() {
  const paths = [
    ...FROM_SIMPLE_ICONS.map((name) => join(SIMPLE_ICONS, `${name}.svg`)),
    ...readdirSync(LOBEHUB)
      .filter((name) => /^[a-z0-9]+\.svg$/.test(name))
      .sort()
      .map((name) => join(LOBEHUB, name)),
  ];
  return Object.fromEntries(paths.map((path) => [basename(path, ".svg"), shapes(path)]));
}
