// `opencode plugin` can leave a lock that stalls the next start, so its two files are edited here.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { UserError } from "@pugi/toolkit/errors";
import { parseJsonc } from "@pugi/toolkit/options/config-file";
import { editJsonc } from "@pugi/toolkit/options/save";
import { readText } from "@pugi/toolkit/storage/files";
import * as z from "zod";
import type { Action, Checkout, Step } from "./step.ts";

/** An entry is a path, or a path with the plugin's options. */
const entrySchema = z.union([
  z.string(),
  z.tuple([z.string()], z.unknown()).transform(([path]) => path),
]);
const configSchema = z.object({ plugin: z.array(entrySchema).optional() });

export async function openCodeSteps(action: Action, { root, plugins }: Checkout): Promise<Step[]> {
  const folder = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode");
  const ours = plugins.map((name) => join(root, "packages", name));
  const steps: Step[] = [];

  // The first file runs a plugin, and the second lets it draw.
  for (const name of ["opencode", "tui"]) {
    const withComments = join(folder, `${name}.jsonc`);
    const file = existsSync(withComments) ? withComments : join(folder, `${name}.json`);
    const listed = (await readEntries(file)).map((entry) => toPath(entry, folder));
    const missing = ours.filter((path) => !listed.includes(path));
    const present = listed.flatMap((path, index) => (ours.includes(path) ? [index] : []));

    if (action === "install" && missing.length > 0) {
      const edits = missing.map((value) => ({ path: ["plugin", -1], value }));
      steps.push({
        description: `add ${missing.length} entries to ${file}`,
        run: () => editJsonc(file, edits),
      });
    } else if (action === "remove" && present.length > 0) {
      const edits = present
        .toReversed()
        .map((index) => ({ path: ["plugin", index], value: undefined }));
      steps.push({
        description: `delete ${present.length} entries from ${file}`,
        run: () => editJsonc(file, edits),
      });
    }
  }
  return steps;
}

async function readEntries(file: string): Promise<string[]> {
  const { data } = configSchema.safeParse(parseJsonc((await readText(file))?.trim() || "{}", file));
  if (data) return data.plugin ?? [];
  throw new UserError(
    `"plugin" in ${file} is not a list of plugins.`,
    "Correct it, and run this again.",
  );
}

function toPath(entry: string, folder: string): string {
  return resolve(folder, entry.startsWith("file://") ? fileURLToPath(entry) : entry);
}
