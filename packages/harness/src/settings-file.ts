import { UserError } from "@pugi/toolkit/errors";
import { readText } from "@pugi/toolkit/storage/files";

/** Reads a file of the user's own settings for a program. One that is missing is empty. */
export async function readSettings<Value>(
  path: string,
  parse: (text: string) => Value,
): Promise<Value> {
  const text = await readText(path);
  try {
    return parse(text ?? "");
  } catch {
    // The parser's own message quotes the file, which can hold a key.
    throw new UserError(`${path} is not valid.`, "Correct it, then try again.");
  }
}
