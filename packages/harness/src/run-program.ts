import { messageOf, UserError } from "@pugi/toolkit/errors";
import { findProgram } from "@pugi/toolkit/find-program";
import { truncate } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { Connector } from "./connector.ts";
import type { Variables } from "./process/environment.ts";
import { CrashError } from "./process/query.ts";
import { redact } from "./process/redact.ts";
import { withScratch, type Scratch } from "./process/scratch.ts";
import { adviceFor, withoutJson } from "./provider-errors.ts";

const MAX_REASON_LENGTH = 600;

/**
 * Does one piece of work with a program, within a deadline. It rejects with the signal's reason
 * when cancelled, and with a `UserError` for any fault.
 */
export async function runProgram<Result>(
  connector: Connector,
  { env, signal, seconds }: { env: Variables; signal: AbortSignal; seconds: number },
  work: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  const { name, label, npmPackage, variables } = connector;
  const path = findProgram(name, env);
  if (path === undefined) {
    throw new UserError(
      `${label} is not installed (no ${name} on PATH).`,
      `Run \`npm install --global ${npmPackage}@latest\`.`,
    );
  }
  const deadline = AbortSignal.timeout(seconds * 1000);
  try {
    const limits = { env, signal: AbortSignal.any([signal, deadline]) };
    return await withScratch({ name, path, variables }, limits, work);
  } catch (error) {
    signal.throwIfAborted();
    const late = `it did not finish in ${seconds} seconds`;
    throw describeFailure(connector, deadline.aborted ? late : error, env);
  }
}

/** One printable line. The cause is dropped, as it may quote a key. */
function describeFailure({ name, label }: Connector, error: unknown, env: Variables): UserError {
  if (error instanceof UserError) return error;
  const said = redact(messageOf(error), env);
  const line = withoutJson(said).replace(/\s+/g, " ").trim().replace(/\.$/, "");
  const reason = printableLine(truncate(line, MAX_REASON_LENGTH));
  const next =
    error instanceof CrashError
      ? `Check that \`${name}\` starts here; it may need a newer Node first on PATH.`
      : adviceFor(said, name);
  return new UserError(`${label} failed: ${reason}.`, next);
}
