// Bundles each top-level file of site_src/scripts and site_src/styles into site_src/dist.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { lowerLightDark, TARGETS } from "./browser-floor.mjs";
import { gzippedModule } from "./gzipped-module.mjs";
import { providerMarks } from "./provider-marks.mjs";

const DIST = "site_src/dist";

const entryPoints = ["site_src/scripts", "site_src/styles"].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /\.(js|css)$/.test(name))
    .map((name) => join(folder, name)),
);

rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST, { recursive: true });

const { metafile } = await build({
  entryPoints,
  outdir: DIST,
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  assetNames: "[name]-[hash]",
  loader: { ".woff2": "file", ".wasm": "file" },
  plugins: [gzippedModule, lowerLightDark],
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: TARGETS,
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
});

/** Every output that `path` leads to through imports of the wanted kinds, itself first. */
function reachable(path, wanted, found = new Set()) {
  found.add(path);
  for (const next of metafile.outputs[path].imports) {
    if (next.path in metafile.outputs && wanted(next.kind) && !found.has(next.path)) {
      reachable(next.path, wanted, found);
    }
  }
  return [...found].map((output) => basename(output));
}

const entries = {};
for (const [path, { entryPoint }] of Object.entries(metafile.outputs)) {
  if (!entryPoints.some((entry) => entry.replaceAll("\\", "/") === entryPoint)) continue;
  entries[basename(entryPoint)] = {
    eager: reachable(path, (kind) => kind === "import-statement"),
    files: reachable(path, () => true),
  };
}
writeFileSync(join(DIST, "manifest.json"), JSON.stringify(entries, null, 1));
writeFileSync(join(DIST, "marks.json"), JSON.stringify(providerMarks()));

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const notices = Object.entries(dependencies)
  .filter(([name]) => !["esbuild", "lightningcss"].includes(name))
  .map(([name, version]) => {
    const folder = join("node_modules", name);
    const { license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8"));
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
writeFileSync(join(DIST, "licences.txt"), notices.join(`\n${"-".repeat(78)}\n\n`));
