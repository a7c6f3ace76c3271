import { existsSync } from "node:fs";
import { basename } from "node:path";
import picomatch from "picomatch";
import {
  checkName,
  type DirEntry,
  entriesOf,
  isFolder,
  isReadable,
  located,
  walk,
} from "../policy/paths.ts";
import type { RunContext } from "../policy/rule.ts";
import { type Field, hasWildcard, textOf } from "../syntax/expand.ts";
import { Refusal } from "../syntax/refusal.ts";

const MAX_MATCHES = 100_000;
const PLAIN_GLOB = { nobrace: true, noextglob: true, nonegate: true, posix: true };

/**
 * The paths that a word matches, or the word itself, as in Bash with `globstar`. Files that may not
 * be read are left out unless nothing else matches, so that `grep x *` works beside a `.env`.
 */
export async function matchWildcards(field: Field, context: RunContext): Promise<string[]> {
  if (!hasWildcard(field)) return [textOf(field)];

  let paths = [""];
  const segments = segmentsOf(field);
  for (const [index, segment] of segments.entries()) {
    const isLast = index === segments.length - 1;
    const found: string[][] = [];
    let total = 0;
    for (const folder of paths) {
      context.signal.throwIfAborted();
      const matches = await matchSegment(folder, segment, isLast, context);
      found.push(matches);
      total += matches.length;
      if (total > MAX_MATCHES) {
        throw new Refusal(textOf(field), `matches over ${MAX_MATCHES} paths`, "Use find or rg.");
      }
    }
    paths = found.flat();
  }

  const existing = paths.filter((path) => path && existsSync(located(path, context))).toSorted();
  const start = segments
    .slice(0, segments.findIndex(hasWildcard))
    .map((each) => `${textOf(each)}/`)
    .join("");
  const readable = existing.filter((path) => isReadable(path, start, context));
  return [readable, existing].find((list) => list.length > 0) ?? [textOf(field)];
}

/** `folder` is empty or ends in a slash, and so does each result but the last segment's. */
async function matchSegment(
  folder: string,
  segment: Field,
  isLast: boolean,
  context: RunContext,
): Promise<string[]> {
  const ending = isLast ? "" : "/";
  if (!hasWildcard(segment)) return [folder + textOf(segment) + ending];
  if (!isFolder(folder, context)) return [];
  checkName(folder, context);

  if (textOf(segment) === "**") {
    const paths = isLast ? [] : [folder];
    const keep = ({ path }: DirEntry) =>
      !basename(path).startsWith(".") && isReadable(path, folder, context);
    for (const entry of await walk(folder, context, keep)) {
      if (isLast || entry.isFolder) paths.push(entry.path + ending);
    }
    return paths;
  }
  const pieces = segment.map(({ kind, text }) =>
    kind === "text" ? text.replace(/[^\w.\u0080-\uffff]/g, "\\$&") : text,
  );
  const matches = picomatch(pieces.join(""), PLAIN_GLOB);
  const entries = await entriesOf(folder, context);
  return entries.filter(({ path }) => matches(basename(path))).map(({ path }) => path + ending);
}

function segmentsOf(field: Field): Field[] {
  const segments: Field[] = [[]];
  for (const { kind, text } of field) {
    for (const [index, piece] of (kind === "text" ? text.split("/") : [text]).entries()) {
      if (index > 0) segments.push([]);
      segments.at(-1)?.push({ kind, text: piece });
    }
  }
  return segments;
}
