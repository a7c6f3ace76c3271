import type { Plugin } from "rolldown";

const LENT = "@opentui/solid";

/**
 * OpenCode lends this module to a TUI plugin by rewriting its imports. It finds them by their
 * quotes, which a minifier turns into backticks.
 */
export const OPENCODE_LENT_IMPORT: Plugin = {
  name: "opencode-lent-import",
  resolveId: { filter: { id: new RegExp(`^${LENT}$`) }, handler: () => false },
  generateBundle(_, files) {
    for (const file of Object.values(files)) {
      if (file.type === "chunk") file.code = file.code.replaceAll(`\`${LENT}\``, `"${LENT}"`);
    }
  },
};
