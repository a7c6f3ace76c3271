/* oxlint-disable -- Generated from packages/packaging/src/manifests/templates/opencode.ts. Do not edit. */
// OpenCode skips a plugin that it cannot import without a word, so an unbuilt one speaks for itself.
import { existsSync } from "node:fs";

const NAME = "plan-mode";
const COMMAND = "plan";
const MESSAGE =
  "plan-mode is not built. Run `npx -y pnpm@12 build` in its checkout, then install the plugin again.";
const bundle = new URL("../dist/opencode.js", import.meta.url);

const built = existsSync(bundle) && (await import(bundle.href));

export default { id: NAME, server: built ? built.default : unbuilt };

async function unbuilt({ client }) {
  return {
    async config(config) {
      config.command = {
        [COMMAND]: { description: MESSAGE, template: "$999998$999999" },
        ...config.command,
      };
    },
    async "command.execute.before"({ command }) {
      if (command !== COMMAND) return;
      if (process.argv.includes("run")) process.stderr.write(`${MESSAGE}\n`);
      await client.tui.showToast({ body: { title: NAME, message: MESSAGE, variant: "info" } });
      throw new Error(MESSAGE);
    },
  };
}
