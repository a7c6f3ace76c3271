import { signal } from "@preact/signals";
import { messageOf } from "@pugi/toolkit/errors";

/** The last thing that went wrong, shown until it is dismissed. */
export const problem = signal<string>();

export function report(error: unknown): undefined {
  problem.value = messageOf(error);
}

/** For work that an event starts and nothing waits for. */
export function attempt(work: Promise<unknown>): void {
  work.catch(report);
}
