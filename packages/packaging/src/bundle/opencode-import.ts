import type { Plugin } from "rolldown";

const PROVIDED = "@opentui/solid";

/**
 * OpenCode provides this module to a TUI plugin by rewriting its imports. It finds them by their
 * quotes, which a minifier turns into backticks.
 */
export const OPENCODE_PROVIDED_IMPORT: Plugin = {
  name: "opencode-provided-import",
  resolveId: { filter: { id: new RegExp(`^${PROVIDED}$`) }, handler: () => false },
  generateBundle(_, files) {
    for (const file of Object.values(files)) {
      if (file.type === "chunk")
        file.code = file.code.replaceAll(`\`${PROVIDED}\``, `"${PROVIDED}"`);
    }
  },
};
