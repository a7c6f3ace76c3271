import { hasCode } from "@pugi/toolkit/errors";
import { sandboxAdvice } from "@pugi/toolkit/sandbox";
import { execute, EXIT_CODES, failure } from "../command/execute.ts";
import type { Plugin } from "../contract/plugin.ts";
import { cliHost } from "./host.ts";
import { callingSession } from "./session.ts";

/** The CLI adapter: runs one command line, prints its result and sets the exit code. */
export async function runCli(plugin: Plugin, words = process.argv.slice(2)): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      // A reader such as `head` may leave early, or the terminal close. The command still ends well.
      if (!hasCode(error, "EPIPE", "EIO")) throw error;
    });
  }

  process.on("uncaughtException", (error) => crash(plugin, error));
  // Node exits when nothing is left to wait for. If the command is not done by then, it has not passed.
  process.exitCode = EXIT_CODES.incomplete;

  const { host, close } = cliHost();
  const result = await execute(plugin, words, { ...host, session: callingSession() });
  close();

  const stream = result.failed ? process.stderr : process.stdout;
  if (result.text !== "") {
    stream.write(result.text.endsWith("\n") ? result.text : `${result.text}\n`);
  }
  const advice = result.exitCode === EXIT_CODES.incomplete && (await sandboxAdvice());
  if (advice) host.note(advice);
  process.exitCode = result.exitCode;
}

/** Node's own exit code for a crash is 1, which here would mean "blocked". */
function crash(plugin: Plugin, error: unknown): never {
  // The last listener, so that a screen has given the terminal back.
  process.once("exit", () => process.stderr.write(`${failure(plugin, error).text}\n`));
  process.exit(EXIT_CODES.incomplete);
}
