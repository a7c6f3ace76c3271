import { realpath } from "node:fs/promises";
import { applyEdits, modify } from "jsonc-parser";
import { ignoreMissing } from "../errors.ts";
import { readText, writePrivate } from "../storage/files.ts";
import { parseJsonc } from "./config-file.ts";
import { userOptionsPath } from "./load.ts";

/** Sets one key in the user's options file. The rest of it, comments included, stays as it is. */
export async function saveUserOption(plugin: string, key: string, value: unknown): Promise<void> {
  const named = userOptionsPath(plugin);
  // People link this file into a repository of dotfiles, and a rename would replace the link.
  const path = (await realpath(named).catch(ignoreMissing)) ?? named;
  const text = (await readText(path)) || "{}\n";
  parseJsonc(text, named);
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  await writePrivate(path, applyEdits(text, modify(text, [key], value, { formattingOptions })));
}
