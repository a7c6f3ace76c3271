// Generated copy of packages/helpers/src/snapshot/protected-paths.ts. Edit that file and run `pnpm sync`.
import { pugiHome } from "@pugi/toolkit/storage/home";
import { appendRecord, readRecords } from "@pugi/toolkit/storage/records";
import * as z from "zod";

const PROTECTED_PATH = { version: 1, schema: z.object({ path: z.string() }) };

/**
 * Asks every later restore to leave these absolute paths alone. This is how a plugin protects
 * records whose place depends on options that no other plugin can see.
 */
export async function protectPaths(paths: string[]): Promise<void> {
  const known = new Set(await protectedPaths());
  for (const path of paths) {
    if (!known.has(path)) await appendRecord(listPath(), PROTECTED_PATH, { path });
  }
}

export async function protectedPaths(): Promise<string[]> {
  return (await readRecords(listPath(), PROTECTED_PATH)).map(({ path }) => path);
}

function listPath(): string {
  return pugiHome("snapshots", "spared.jsonl");
}
