import { createHash } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { explain, ignoreMissing } from "@pugi/host/errors";
import { readText, writePrivate } from "@pugi/host/storage/files";
import { pugiHome } from "@pugi/host/storage/home";
import type * as z from "zod";
import { PLUGIN_NAME } from "./options.ts";

/** Answers by the content of their question. A fault here costs a request, never the run. */
export interface Cache {
  read<Value>(key: unknown, schema: z.ZodType<Value>): Promise<Value | undefined>;
  write(key: unknown, value: unknown): Promise<void>;
}

const DAY_MS = 24 * 60 * 60 * 1000;
const KEPT_MS = 30 * DAY_MS;

export function openCache(fresh: boolean, note: (text: string) => void): Cache {
  const folder = pugiHome(PLUGIN_NAME, "cache-v1");
  const pathOf = (key: unknown) =>
    join(folder, createHash("sha256").update(JSON.stringify(key)).digest("hex"));
  let pruning: Promise<void> | undefined;
  let hasComplained = false;

  return {
    async read(key, schema) {
      if (fresh) return undefined;
      try {
        return schema.parse(JSON.parse((await readText(pathOf(key))) ?? ""));
      } catch {
        return undefined;
      }
    },
    async write(key, value) {
      try {
        await writePrivate(pathOf(key), JSON.stringify(value));
        await (pruning ??= pruneDaily(folder));
      } catch (error) {
        if (!hasComplained) note(`Results are not being cached. ${explain(error)}`);
        hasComplained = true;
      }
    },
  };
}

async function pruneDaily(folder: string): Promise<void> {
  const marker = join(folder, "pruned");
  if ((await ageOf(marker)) < DAY_MS) return;
  await writePrivate(marker, "");
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if ((await ageOf(path)) > KEPT_MS) await rm(path, { force: true });
  }
}

async function ageOf(path: string): Promise<number> {
  const stats = await stat(path).catch(ignoreMissing);
  return stats ? Date.now() - stats.mtimeMs : Infinity;
}
