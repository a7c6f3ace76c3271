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

/** A line of a JSON Lines file that holds no record. */
export interface LineFault {
  line: number;
  text: string;
  /** `torn` is not JSON, as after a crash; `damaged` fails the schema; `newer` needs an upgrade. */
  kind: "torn" | "damaged" | "newer";
  error: UserError;
}

export interface JsonLines<Value> {
  records: Value[];
  faults: LineFault[];
}

/** Every record of a JSON Lines file, and what is wrong with each other line. */
export async function readJsonLines<Value>(
  path: string,
  format: Format<Value>,
): Promise<JsonLines<Value>> {
  return parseJsonLines(path, format, (await readText(path)) ?? "");
}

/** The same for text already read, which starts at line `firstLine` of `path`. */
export function parseJsonLines<Value>(
  path: string,
  format: Format<Value>,
  content: string,
  firstLine = 1,
): JsonLines<Value> {
  const { records, faults }: JsonLines<Value> = { records: [], faults: [] };
  for (const [index, text] of content.split("\n").entries()) {
    if (text.trim() === "") continue;
    const line = firstLine + index;
    const name = `Line ${line} of ${path}`;
    const stored = parseJson(text);
    if (stored === undefined) {
      const problem = `${name} is cut off, or is not JSON in UTF-8.`;
      faults.push({
        line,
        text,
        kind: "torn",
        error: new UserError(problem, "Repair or remove it."),
      });
      continue;
    }
    try {
      records.push(check(name, format, stored));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const kind = error instanceof DamagedRecordError ? "damaged" : "newer";
      faults.push({ line, text, kind, error });
    }
  }
  return { records, faults };
}

/** Skips torn lines, which were never acknowledged, and throws on any other fault. */
export async function readRecords<Value>(path: string, format: Format<Value>): Promise<Value[]> {
  const { records, faults } = await readJsonLines(path, format);
  const fault = faults.find(({ kind }) => kind !== "torn");
  if (fault) throw fault.error;
  return records;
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
