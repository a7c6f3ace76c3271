import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { explain } from "@pugi/toolkit/errors";
import { ageOf, DAY_MS, removeOldFiles } from "@pugi/toolkit/storage/age";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { pugiHome } from "@pugi/toolkit/storage/home";
import { PLUGIN_NAME } from "../config/options.ts";

/** Values that can be worked out again, by a JSON key. A fault here costs time, never the run. */
export interface Cache {
  /** A value for which `parse` throws is a miss. */
  read<Value>(key: unknown, schema: { parse(value: unknown): Value }): Promise<Value | undefined>;
  write(key: unknown, value: unknown): Promise<void>;
}

interface CacheOptions {
  /** Every read misses. */
  fresh?: boolean;
  /** Is told once when nothing can be written. */
  note?: (text: string) => void;
}

/** Replies and finished searches; and facts about past commits. */
const FOLDERS = { results: "cache-v1", history: "history" };
const KEPT_MS = 30 * DAY_MS;

export function openCache(
  namespace: keyof typeof FOLDERS,
  { fresh, note }: CacheOptions = {},
): Cache {
  const folder = pugiHome(PLUGIN_NAME, FOLDERS[namespace]);
  const pathOf = (key: unknown) => join(folder, hash("sha256", JSON.stringify(key)));
  let hasComplained = false;

  return {
    async read(key, schema) {
      if (fresh) return undefined;
      try {
        return schema.parse(parseEntry(await readFile(pathOf(key), "utf8")));
      } catch {
        return undefined;
      }
    },
    async write(key, value) {
      try {
        await writePrivate(pathOf(key), toEntry(value));
        await pruneDaily(folder);
      } catch (error) {
        if (!hasComplained) note?.(`Results are not being cached. ${explain(error)}`);
        hasComplained = true;
      }
    },
  };
}

/** One changed byte can leave JSON valid and turn a P0 into a P3, so a checksum follows it. */
export function toEntry(value: unknown): string {
  const json = JSON.stringify(value);
  return `${json}\n${hash("sha1", json)}`;
}

function parseEntry(entry: string): unknown {
  const [json = "", checksum] = entry.split("\n");
  if (checksum !== hash("sha1", json)) throw new Error("wrong checksum");
  return JSON.parse(json);
}

async function pruneDaily(folder: string): Promise<void> {
  const marker = join(folder, "pruned");
  if ((await ageOf(marker)) < DAY_MS) return;
  await writePrivate(marker, "");
  await removeOldFiles(folder, KEPT_MS);
}
