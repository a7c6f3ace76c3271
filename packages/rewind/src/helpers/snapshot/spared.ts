// Generated copy of packages/helpers/src/snapshot/spared.ts. Edit that file and run `pnpm sync`.
import { pugiHome } from "@pugi/toolkit/storage/home";
import { appendRecord, readRecords } from "@pugi/toolkit/storage/records";
import * as z from "zod";

const SPARED = { version: 1, schema: z.object({ path: z.string() }) };

/**
 * Asks every later restore to leave these absolute paths alone. This is how a plugin protects
 * records whose place depends on options that no other plugin can see.
 */
export async function spare(paths: string[]): Promise<void> {
  const known = new Set(await sparedPaths());
  for (const path of paths) {
    if (!known.has(path)) await appendRecord(listPath(), SPARED, { path });
  }
}

export async function sparedPaths(): Promise<string[]> {
  return (await readRecords(listPath(), SPARED)).map(({ path }) => path);
}

function listPath(): string {
  return pugiHome("snapshots", "spared.jsonl");
}
