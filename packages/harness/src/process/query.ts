// Two ways to ask a program about itself. Neither reaches a model.

import { parseJson } from "@pugi/toolkit/text/json";
import type * as z from "zod";
import type { Exit, Running } from "./run.ts";

/** Node's report of an uncaught error: a source line, the error, its stack and Node's version. */
const NODE_CRASH = /^(?<error>\w*Error\b.*)$[^]*^Node\.js (?<version>v[\d.]+)\s*$/m;

/** The program is written for Node, and ended with an uncaught error. */
export class CrashError extends Error {
  override name = "CrashError";
}

/** All that a command prints. One that prints nothing has failed, whatever its exit code. */
export async function outputOf(running: Running): Promise<string> {
  running.closeInput();
  const lines: string[] = [];
  for await (const line of running.lines) lines.push(line);
  const exit = await running.exit();
  if (lines.length === 0) throw exitError(exit);
  return lines.join("\n");
}

/** Sends one line of JSON, and returns the first line that fits the schema. */
export async function request<Response>(
  running: Running,
  message: object,
  response: z.ZodType<Response>,
): Promise<Response> {
  running.write(`${JSON.stringify(message)}\n`);
  // Leaving a `for await` would close the stream, which later requests need.
  for (let line = await running.lines.next(); !line.done; line = await running.lines.next()) {
    const { success, data } = response.safeParse(parseJson(line.value));
    if (success) return data;
  }
  throw exitError(await running.exit());
}

export function exitError({ code, stderr }: Exit): Error {
  const crash = NODE_CRASH.exec(stderr)?.groups;
  if (crash) return new CrashError(`it crashed on Node ${crash.version} with ${crash.error}`);

  const ending = code === null ? "it was killed" : `it stopped early with exit code ${code}`;
  // Codex warns on good runs too, at such length that the cause would be cut off.
  const said = stderr.replace(/^WARNING: .*$/gm, "").trim();
  return new Error(said ? `${ending}: ${said}` : ending);
}
