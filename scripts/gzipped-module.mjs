// An esbuild plugin. `import address from "./module.js?gzip"` bundles the module on its own, ships it
// gzipped, and gives the file's address relative to the importing chunk. It is for large, lazy code,
// since a static Space does not compress what it serves.
import { basename, dirname, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

export const gzippedModule = {
  name: "gzipped-module",
  setup(outer) {
    outer.onResolve({ filter: /\.js\?gzip$/ }, ({ path, resolveDir }) => ({
      path: `${basename(path, ".js?gzip")}.bin`,
      namespace: "gzipped",
      pluginData: resolve(resolveDir, dirname(path), basename(path, "?gzip")),
    }));
    outer.onLoad({ filter: /./, namespace: "gzipped" }, async ({ pluginData }) => {
      const { minify, format, target, legalComments } = outer.initialOptions;
      const shared = { minify, format, target, legalComments };
      const { outputFiles } = await build({
        ...shared,
        entryPoints: [pluginData],
        bundle: true,
        write: false,
      });
      return { contents: gzipSync(outputFiles[0].contents, { level: 9 }), loader: "file" };
    });
  },
};
