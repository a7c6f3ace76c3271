import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { UsageError } from "../errors.ts";

/** JSON with comments and trailing commas. A file with nothing in it is an empty object. */
export function parseJsonc(text: string, source: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (cause) {
    // The parser lists every fault of syntax, so it throws only when it runs out of stack.
    throw new UsageError(`${source} is nested too deeply.`, "Correct it.", { cause });
  }
  const [first] = errors;
  if (!first) return value === undefined ? {} : value;

  const line = text.slice(0, first.offset).split("\n").length;
  throw new UsageError(
    `${source} is not valid JSON (${printParseErrorCode(first.error)} on line ${line}).`,
    "Correct it, and save it as UTF-8.",
  );
}
