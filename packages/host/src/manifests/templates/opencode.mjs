// OpenCode skips a plugin that it cannot import without a word, so an unbuilt one speaks for itself.
import { existsSync } from "node:fs";

const bundle = new URL("../dist/opencode.js", import.meta.url);
const COMMAND = "COMMAND_NAME";
const MESSAGE = "NOT_BUILT";

export default {
  id: "PLUGIN_NAME",
  server: existsSync(bundle) ? (await import(bundle.href)).default : unbuilt,
};

async function unbuilt({ client }) {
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
      await client.tui.showToast({ body: { message: MESSAGE, variant: "error" } });
      throw new Error(MESSAGE);
    },
  };
}
