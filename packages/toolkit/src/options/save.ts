import { realpath } from "node:fs/promises";
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import { ignoreMissing } from "../errors.ts";
import { readText, writePrivate } from "../storage/files.ts";
import { parseJsonc } from "./config-file.ts";
import { userOptionsPath } from "./load.ts";

export function saveUserOption(plugin: string, key: string, value: unknown): Promise<void> {
  return editJsonc(userOptionsPath(plugin), [{ path: [key], value }]);
}

/** An `undefined` value deletes. The rest of the file, comments included, stays as it is. */
export async function editJsonc(
  named: string,
  edits: { path: JSONPath; value: unknown }[],
): Promise<void> {
  // People link this file into a repository of dotfiles, and a rename would replace the link.
  const path = (await realpath(named).catch(ignoreMissing)) ?? named;
  let text = (await readText(path)) || "{}\n";
  parseJsonc(text, named);
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  for (const edit of edits) {
    text = applyEdits(text, modify(text, edit.path, edit.value, { formattingOptions }));
  }
  await writePrivate(path, text);
}
