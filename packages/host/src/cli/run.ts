import { execute } from "../command/execute.ts";
import type { Host } from "../contract/host.ts";
import type { Plugin } from "../contract/plugin.ts";
import { hasCode } from "../errors.ts";
import { createProgress } from "./progress.ts";

/** The CLI adapter: runs one command line, prints its result and sets the exit code. */
export async function runCli(plugin: Plugin, words = process.argv.slice(2)): Promise<void> {
  const cancel = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => cancel.abort());
  process.stdout.on("error", (error) => {
    // A reader such as `head` may leave early; the exit code still has to be the command's.
    if (!hasCode(error, "EPIPE")) throw error;
  });

  const progress = createProgress(process.stderr);
  const host: Host = {
    cwd: process.cwd(),
    signal: cancel.signal,
    color: process.stdout.isTTY === true && !process.env.NO_COLOR,
    progress: progress.update,
    note: progress.note,
  };
  const result = await execute(plugin, words, host);
  progress.clear();

  const stream = result.failed ? process.stderr : process.stdout;
  if (result.text !== "") {
    stream.write(result.text.endsWith("\n") ? result.text : `${result.text}\n`);
  }
  process.exitCode = result.exitCode;
}
