import { chmod } from "node:fs/promises";
import { join } from "node:path";
import type { OutputOptions, Plugin, RolldownOptions } from "rolldown";
import { writeNotices } from "./notices.ts";

export interface BundleSettings {
  /** Source files, each of which becomes a script of the same name. */
  entries?: string[];
  outputFolder?: string;
  /** Further conditions for `exports` and `imports` in package.json. */
  conditions?: string[];
  plugins?: Plugin[];
}

export const PLUGIN_ENTRIES = ["src/bin.ts", "src/pi.ts", "src/opencode.ts", "src/opencode-tui.ts"];

/** A library that imports `{ z }` would keep all of zod's languages, and every run would load them. */
const ENGLISH_ZOD: Plugin = {
  name: "english-zod",
  load: {
    filter: { id: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/ },
    handler: () => 'export { default as en } from "./en.js";',
  },
};

const OPENTUI = "@opentui/solid";

/**
 * OpenCode provides this module to a TUI plugin by rewriting its imports. It finds them by their
 * quotes, which a minifier turns into backticks.
 */
const OPENCODE_PROVIDED_IMPORT: Plugin = {
  name: "opencode-provided-import",
  resolveId: { filter: { id: new RegExp(`^${OPENTUI}$`) }, handler: () => false },
  generateBundle(_, files) {
    for (const file of Object.values(files)) {
      if (file.type !== "chunk") continue;
      file.code = file.code.replaceAll(`\`${OPENTUI}\``, `"${OPENTUI}"`);
    }
  },
};

const FINISH_PACKAGE: Plugin = {
  name: "finish-package",
  async writeBundle({ dir = "" }, files) {
    const chunks = Object.values(files).filter((file) => file.type === "chunk");
    const modules = chunks.flatMap((chunk) => Object.entries(chunk.modules));
    const sources = modules.filter(([, module]) => module.renderedLength > 0).map(([id]) => id);
    await writeNotices(dir, sources);
    for (const { code, fileName } of chunks) {
      if (code.startsWith("#!")) await chmod(join(dir, fileName), 0o755);
    }
  },
};

/** The Rolldown settings of a published plugin: one self-contained bundle, split at each `import()`. */
export function pluginBundle({
  entries = PLUGIN_ENTRIES,
  outputFolder = "dist",
  conditions = [],
  plugins = [],
}: BundleSettings = {}): RolldownOptions & { output: OutputOptions } {
  return {
    input: entries,
    platform: "node",
    transform: { target: "node20.19" },
    // An import that is not found would otherwise be left for the user's machine to supply.
    onLog: (level, log, report) => report(log.code === "UNRESOLVED_IMPORT" ? "error" : level, log),
    resolve: {
      conditionNames: conditions,
      // jsonc-parser's main entry is UMD, whose inner requires cannot be inlined.
      mainFields: ["module", "main"],
    },
    plugins: [ENGLISH_ZOD, OPENCODE_PROVIDED_IMPORT, FINISH_PACKAGE, ...plugins],
    output: {
      dir: outputFolder,
      cleanDir: true,
      // Quicker to load. Names stay, so a stack trace can still be read.
      minify: { compress: true, mangle: false },
    },
  };
}
