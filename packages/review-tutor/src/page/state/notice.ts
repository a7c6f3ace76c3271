import { signal } from "@preact/signals";
import { messageOf } from "@pugi/toolkit/errors";

export interface Notice {
  text: string;
  isError?: boolean;
  /** The request that failed. The notice goes when that request next succeeds. */
  request?: string;
  undo?: () => void;
}

export class RequestError extends Error {
  readonly request: string;

  constructor(request: string, message: string) {
    super(message);
    this.request = request;
  }
}

const NOTICE_MS = 12_000;

export const notice = signal<Notice>();

/** Goes by itself, unlike an error. */
export function inform(text: string, undo?: () => void): void {
  const shown = { text, undo };
  notice.value = shown;
  setTimeout(() => {
    if (notice.value === shown) notice.value = undefined;
  }, NOTICE_MS);
}

export function report(error: unknown): undefined {
  const request = error instanceof RequestError ? error.request : undefined;
  notice.value = { text: messageOf(error), isError: true, request };
}

/** For work that an event starts and nothing waits for. */
export function runAndReport(work: Promise<unknown>): void {
  work.catch(report);
}
