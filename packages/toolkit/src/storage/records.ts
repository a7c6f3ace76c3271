import { UserError } from "../errors.ts";
import { parseJson } from "../text/json.ts";
import { appendLine, readText, writePrivate } from "./files.ts";

/** The version of a stored JSON format and its check, which a zod schema satisfies. */
export interface Format<Value> {
  version: number;
  schema: { parse(value: unknown): Value };
}

/** Stored data that this release should be able to read, and cannot. */
export class DamagedRecordError extends UserError {
  override name = "DamagedRecordError";
}

export async function writeRecord<Value extends object>(
  path: string,
  format: Format<Value>,
  value: Value,
): Promise<void> {
  await writePrivate(path, `${serialise(format, value)}\n`);
}

export async function readRecord<Value>(
  path: string,
  format: Format<Value>,
): Promise<Value | undefined> {
  const text = await readText(path);
  return text === undefined ? undefined : check(path, format, parseJson(text));
}

export async function appendRecord<Value extends object>(
  path: string,
  format: Format<Value>,
  value: Value,
): Promise<void> {
  await appendLine(path, serialise(format, value));
}

/** Every whole record of a JSON Lines file. A line that a crash tore was never acknowledged. */
export async function readRecords<Value>(path: string, format: Format<Value>): Promise<Value[]> {
  const lines = (await readText(path))?.split("\n") ?? [];
  return lines.flatMap(
    (line, index) => parseRecord(`Line ${index + 1} of ${path}`, format, line) ?? [],
  );
}

/** One line of a JSON Lines file, or `undefined` if it is torn. `place` names it in an error. */
export function parseRecord<Value>(
  place: string,
  format: Format<Value>,
  line: string,
): Value | undefined {
  const stored = parseJson(line);
  return stored === undefined ? undefined : check(place, format, stored);
}

function serialise<Value extends object>(format: Format<Value>, value: Value): string {
  return JSON.stringify({ version: format.version, ...value });
}

function check<Value>(place: string, format: Format<Value>, stored: unknown): Value {
  const version = stored instanceof Object && "version" in stored ? stored.version : undefined;
  if (typeof version === "number" && version > format.version) {
    throw new UserError(
      `${place} has format version ${version}, and this release reads up to ${format.version}.`,
      "Upgrade the plugin to open it.",
    );
  }
  try {
    if (typeof version !== "number") throw new Error("it has no format version");
    return format.schema.parse(stored);
  } catch (cause) {
    throw new DamagedRecordError(`${place} is damaged.`, "Repair it or move it aside.", { cause });
  }
}
