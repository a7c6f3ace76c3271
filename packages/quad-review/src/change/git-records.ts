import { type GitContext, gitStream } from "../helpers/git/run.ts";

/** A line that parts git's output into records. It is new on each run, so no commit can hold it. */
export const SEPARATOR = `record-${Math.random().toString(36).slice(2)}\n`;

interface RecordOptions {
  input?: string;
  deadline?: AbortSignal;
  separator?: string;
}

/** Git's output, record by record as it arrives. At the deadline it ends with the last whole one. */
export async function* gitRecords(
  context: GitContext,
  args: string[],
  { input, deadline, separator = SEPARATOR }: RecordOptions,
): AsyncGenerator<Buffer> {
  if (deadline?.aborted) return;
  // Left to itself, git writes to a pipe once for each commit.
  const env = { GIT_FLUSH: "0" };
  try {
    yield* splitStream(gitStream(withDeadline(context, deadline), args, { input, env }), separator);
  } catch (error) {
    throwUnlessLate(error, context, deadline);
  }
}

/** Gives up on `work` at the deadline, with no error. */
export async function beforeDeadline<Context extends GitContext>(
  context: Context,
  deadline: AbortSignal | undefined,
  work: (context: Context) => Promise<void>,
): Promise<void> {
  try {
    await work(withDeadline(context, deadline));
  } catch (error) {
    throwUnlessLate(error, context, deadline);
  }
}

function withDeadline<Context extends GitContext>(
  context: Context,
  deadline?: AbortSignal,
): Context {
  const signals = [context.signal, deadline].filter((signal) => signal !== undefined);
  return { ...context, signal: AbortSignal.any(signals) };
}

function throwUnlessLate(error: unknown, { signal }: GitContext, deadline?: AbortSignal): void {
  signal?.throwIfAborted();
  if (!deadline?.aborted) throw error;
}

export async function* splitStream(
  chunks: AsyncIterable<Buffer>,
  separator: string,
): AsyncGenerator<Buffer> {
  const length = Buffer.byteLength(separator);
  let searched: Buffer[] = [];
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk]);
    for (let end = rest.indexOf(separator); end !== -1; end = rest.indexOf(separator)) {
      const last = rest.subarray(0, end);
      yield searched.length === 0 ? last : Buffer.concat([...searched, last]);
      searched = [];
      rest = rest.subarray(end + length);
    }
    // Only the last few bytes can start a separator, so a long record is never searched twice.
    searched.push(rest.subarray(0, -length));
    rest = rest.subarray(-length);
  }
  yield Buffer.concat([...searched, rest]);
}
