import { sandboxAdvice } from "../bridge/sandbox.ts";
import { callingSession } from "../bridge/session.ts";
import { execute, EXIT_CODES } from "../command/execute.ts";
import type { Plugin } from "../contract/plugin.ts";
import { hasCode } from "../errors.ts";
import { cliHost } from "./host.ts";

/** The CLI adapter: runs one command line, prints its result and sets the exit code. */
export async function runCli(plugin: Plugin, words = process.argv.slice(2)): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      // A reader such as `head` may leave early, or the terminal close. The command still ends well.
      if (!hasCode(error, "EPIPE", "EIO")) throw error;
    });
  }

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
