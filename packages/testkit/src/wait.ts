// Test files belong to no tsconfig, so the linter learns of `await using` from here.
/// <reference lib="esnext.disposable" />
import { setTimeout as sleep } from "node:timers/promises";

const TIMEOUT_MS = 45_000;
const POLL_MS = 25;

/** Polls until `check` gives something truthy. `describe` says what never came, and what did. */
export async function waitUntil<Value>(
  check: () => Value | Promise<Value>,
  describe: () => string | Promise<string>,
): Promise<Exclude<NonNullable<Value>, false>> {
  const deadline = Date.now() + TIMEOUT_MS;
  while (Date.now() < deadline) {
    const value = await check();
    if (value) return value as Exclude<NonNullable<Value>, false>;
    await sleep(POLL_MS);
  }
  throw new Error(`Timed out waiting for ${await describe()}`);
}

export function contains(text: string, wanted: string | RegExp): boolean {
  return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
}
