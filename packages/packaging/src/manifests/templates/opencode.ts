// OpenCode skips a plugin that it cannot import without a word, so an unbuilt one speaks for itself.
import { existsSync } from "node:fs";
import type { PluginInput, ServerHooks } from "@pugi/host/opencode/api";

const NAME = "PLUGIN_NAME";
const COMMAND = "COMMAND_NAME";
const MESSAGE = "NOT_BUILT";
const bundle = new URL("../dist/opencode.js", import.meta.url);

const built = existsSync(bundle) && ((await import(bundle.href)) as { default: unknown });

export default { id: NAME, server: built ? built.default : unbuilt };

async function unbuilt({ client }: PluginInput): Promise<Partial<ServerHooks>> {
  return {
    async config(config) {
      config.command = {
        [COMMAND]: { description: MESSAGE, template: "INERT" },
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
