import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { explain } from "@pugi/toolkit/errors";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { pugiHome } from "@pugi/toolkit/storage/home";
import type * as z from "zod";
import { PLUGIN_NAME } from "../config/options.ts";
import { parseCheckedJson, toCheckedJson } from "./checksum.ts";
import { pruneDaily } from "./pruning.ts";

/** Answers by the content of their question. A fault here costs a request, never the run. */
export interface Cache {
  read<Value>(key: unknown, schema: z.ZodType<Value>): Promise<Value | undefined>;
  write(key: unknown, value: unknown): Promise<void>;
}

export function openCache(fresh: boolean, note: (text: string) => void): Cache {
  const folder = pugiHome(PLUGIN_NAME, "cache-v1");
  const pathOf = (key: unknown) => join(folder, hash("sha256", JSON.stringify(key)));
  let pruning: Promise<void> | undefined;
  let hasComplained = false;

  return {
    async read(key, schema) {
      if (fresh) return undefined;
      try {
        return schema.parse(parseCheckedJson(await readFile(pathOf(key))));
      } catch {
        return undefined;
      }
    },
    async write(key, value) {
      try {
        await writePrivate(pathOf(key), toCheckedJson(value));
        await (pruning ??= pruneDaily(folder));
      } catch (error) {
        if (!hasComplained) note(`Results are not being cached. ${explain(error)}`);
        hasComplained = true;
      }
    },
  };
}
