import type { Options } from "tsup";
import { type EsbuildPlugin, thirdPartyNotices } from "./notices.ts";

// Inlined CommonJS libraries call `require`. The long alias cannot collide with a minified name.
const REQUIRE_BANNER = `import { createRequire as createRequireForBundle } from "node:module";
const require = createRequireForBundle(import.meta.url);`;

/** A library that imports `{ z }` would keep all of zod's languages, and every run would load them. */
const ENGLISH_ZOD: EsbuildPlugin = {
  name: "english-zod",
  setup(build) {
    const filter = /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/;
    build.onLoad({ filter }, () => ({ contents: 'export { default as en } from "./en.js";' }));
  },
};

/** The tsup settings of a published plugin: one self-contained bundle, split at each `import()`. */
export function pluginBundle(options: Options): Options {
  return {
    format: "esm",
    target: "node20.19",
    clean: true,
    // Quicker to load. Names stay and lines are broken, so a stack trace can still be read.
    minifySyntax: true,
    minifyWhitespace: true,
    removeNodeProtocol: false,
    banner: { js: REQUIRE_BANNER },
    ...options,
    esbuildPlugins: [ENGLISH_ZOD, thirdPartyNotices(), ...(options.esbuildPlugins ?? [])],
    esbuildOptions(esbuild, context) {
      // jsonc-parser's main entry is UMD, whose inner requires cannot be inlined.
      esbuild.mainFields = ["module", "main"];
      esbuild.lineLimit = 200;
      options.esbuildOptions?.(esbuild, context);
    },
  };
}
