import type { Options } from "tsup";
import { thirdPartyNotices } from "./notices.ts";

// Inlined CommonJS libraries call `require`. The long alias cannot collide with a minified name.
const REQUIRE_BANNER = `import { createRequire as createRequireForBundle } from "node:module";
const require = createRequireForBundle(import.meta.url);`;

/** The tsup settings of a published plugin: one self-contained bundle, split at each `import()`. */
export function pluginBundle(options: Options): Options {
  return {
    format: "esm",
    target: "node20.19",
    clean: true,
    removeNodeProtocol: false,
    banner: { js: REQUIRE_BANNER },
    ...options,
    esbuildPlugins: [thirdPartyNotices(), ...(options.esbuildPlugins ?? [])],
    esbuildOptions(esbuild, context) {
      // jsonc-parser's main entry is UMD, whose inner requires cannot be inlined.
      esbuild.mainFields = ["module", "main"];
      options.esbuildOptions?.(esbuild, context);
    },
  };
}
