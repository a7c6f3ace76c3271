/** An expected fault. It is shown as two sentences, never as a stack trace. */
export class UserError extends Error {
  override name = "UserError";
  /** What to do next. */
  readonly next: string;

  constructor(failed: string, next: string, options?: ErrorOptions) {
    super(failed, options);
    this.next = next;
  }
}

/** The command line or an options file is wrong. */
export class UsageError extends UserError {
  override name = "UsageError";
}

export function missingConfig(path: string): UsageError {
  return new UsageError(`The config file ${path} does not exist.`, "Check the --config path.");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What failed and, where that is known, what to do next. */
export function explain(error: unknown): string {
  return error instanceof UserError ? `${error.message} ${error.next}` : messageOf(error);
}

/** Whether this is a system error with one of the codes, such as `ENOENT`. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/** For `.catch()`: turns "no such file" into `undefined` and lets every other fault through. */
export function ignoreMissing(error: unknown): undefined {
  if (!hasCode(error, "ENOENT", "ENOTDIR")) throw error;
  return undefined;
}
