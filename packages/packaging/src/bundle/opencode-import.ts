import type { Plugin } from "rolldown";

const MODULE = "@opentui/solid";

/**
 * OpenCode provides this module to a TUI plugin by rewriting its imports. It finds them by their
 * quotes, which a minifier turns into backticks.
 */
export const OPENCODE_PROVIDED_IMPORT: Plugin = {
  name: "opencode-provided-import",
  resolveId: { filter: { id: new RegExp(`^${MODULE}$`) }, handler: () => false },
  generateBundle(_, files) {
    for (const file of Object.values(files)) {
      if (file.type !== "chunk") continue;
      file.code = file.code.replaceAll(`\`${MODULE}\``, `"${MODULE}"`);
    }
  },
};
