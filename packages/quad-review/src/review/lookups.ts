import { hash } from "node:crypto";
import type { ChildSetup } from "@pugi/host/contract/runner";
import { messageOf } from "@pugi/toolkit/errors";
import type { Lookup } from "../record/answer.ts";

export type Tools = NonNullable<ChildSetup["tools"]>;

interface LookupLog {
  maxLookups: number;
  lookups: Lookup[];
  onRefusal(): void;
}

/** Every later step sends all earlier results again, so this bounds the cost. */
const MAX_LOOKUP_BYTES = 200_000;

/** The same tools, with each call written down, and refused once the allowance is spent. */
export function recordLookups(tools: Tools, log: LookupLog): Tools {
  let calls = 0;
  let bytes = 0;
  const entries = Object.entries(tools).map(([name, tool]) => {
    async function run(input: unknown, context: { signal: AbortSignal }): Promise<string> {
      if (++calls > log.maxLookups || bytes >= MAX_LOOKUP_BYTES) {
        log.onRefusal();
        throw new Error("You have used all your lookups. Answer now, from what you have seen.");
      }
      const running = tool.run(input, context);
      log.lookups.push({ tool: name, input, digest: await digestOf(running) });
      const result = await running;
      bytes += Buffer.byteLength(result);
      return result;
    }
    return [name, { ...tool, run }] as const;
  });
  return Object.fromEntries(entries);
}

/** Whether a model that made these calls now would be told the same. */
export async function lookupsStillHold(
  lookups: Lookup[] = [],
  tools: Tools = {},
  signal = new AbortController().signal,
): Promise<boolean> {
  for (const { tool, input, digest } of lookups) {
    const running = tools[tool]?.run(input, { signal });
    if (!running || (await digestOf(running)) !== digest) return false;
  }
  return true;
}

/** That a file does not exist is something learnt too. */
async function digestOf(running: Promise<string>): Promise<string> {
  const result = await running.catch((error: unknown) => `\0${messageOf(error)}`);
  return hash("sha256", result).slice(0, 16);
}
