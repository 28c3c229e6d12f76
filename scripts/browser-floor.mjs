// The oldest browsers that a site supports, and the esbuild plugin that lowers what esbuild cannot.
import { readFile } from "node:fs/promises";
import { Features, transform } from "lightningcss";

/** docs/browsers.md states these, and tests/compatibility/floor.test.js holds the bundles to them. */
export const FLOOR = { chrome: "120", firefox: "121", safari: "16.4", ios: "16.4" };

/** For esbuild, which then lowers syntax and CSS nesting, and adds prefixes such as `-webkit-user-select`. */
export const TARGETS = Object.entries(FLOOR).map(([browser, version]) => browser + version);

/** Turns `light-dark()` into two custom properties, which each `color-scheme` rule switches. */
export const lowerLightDark = {
  name: "lower-light-dark",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const code = await readFile(path);
      if (!/light-dark|color-scheme/.test(code)) return;
      return {
        contents: transform({ filename: path, code, include: Features.LightDark }).code,
        loader: "css",
      };
    });
  },
};
