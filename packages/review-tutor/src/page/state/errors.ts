import { signal } from "@preact/signals";
import { messageOf } from "@pugi/toolkit/errors";

/** The last thing that went wrong, shown until it is dismissed. */
export const errorMessage = signal<string>();

export function report(error: unknown): undefined {
  errorMessage.value = messageOf(error);
}

/** For work that an event starts and nothing waits for. */
export function runAndReport(work: Promise<unknown>): void {
  work.catch(report);
}
