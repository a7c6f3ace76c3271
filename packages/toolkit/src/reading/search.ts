import { createContext, Script } from "node:vm";
import picomatch from "picomatch";
import { NOT_A_FILE, type Tree } from "./tree.ts";

export const FILES_AT_ONCE = 1000;
/** Each time limit starts a thread, which costs more than matching in a few files. */
const MATCHED_AT_ONCE = 20;
const MAX_MATCHING_MS = 2000;

/** A file as a model may see it. One that it cannot use is an error that says why. */
export async function readFileText(tree: Tree, file: string): Promise<string> {
  const [text = NOT_A_FILE] = await tree.read([file]);
  if (typeof text !== "string") throw new Error(text.problem);
  return tree.redact?.(text) ?? text;
}

export function linesOf(text: string): string[] {
  const lines = text.split(/\r?\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** The readable files at or under a relative path. A glob without a slash matches at any depth. */
export function filesUnder(tree: Tree, path: string, glob?: string): string[] {
  const prefix = path && `${path}/`;
  const files = tree.files(path).filter((file) => file === path || file.startsWith(prefix));
  if (!glob) return files;
  const matches = picomatch(glob, { dot: true, basename: !glob.includes("/") });
  return bounded(() => files.filter((file) => matches(file) || matches(file.slice(prefix.length))));
}

/** Matching lines as `file:line: text`. It stops soon after finding more than `limit`. */
export async function searchFiles(
  tree: Tree,
  files: string[],
  { pattern, limit, signal }: { pattern: RegExp; limit: number; signal: AbortSignal },
): Promise<string[]> {
  const mayMatch = prefilter(pattern);
  const found: string[] = [];
  for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
    signal.throwIfAborted();
    const batch = files.slice(start, start + FILES_AT_ONCE);
    const texts = await tree.read(batch);
    const candidates = bounded(() =>
      texts.flatMap((text, index) => {
        return typeof text === "string" && mayMatch(text) ? { file: batch[index], text } : [];
      }),
    );
    while (candidates.length > 0) {
      const group = candidates.splice(0, MATCHED_AT_ONCE);
      // Matching the redacted text keeps a model from spelling out a secret by guesses.
      for (const one of group) one.text = (await tree.redact?.(one.text)) ?? one.text;
      bounded(() => {
        for (const { file, text } of group) {
          for (const [row, line] of linesOf(text).entries()) {
            if (found.length > limit) return;
            if (pattern.test(line)) found.push(`${file}:${row + 1}: ${line}`);
          }
        }
      });
      if (found.length > limit) return found;
    }
  }
  return found;
}

/** One test of a whole file rules most files out, many times faster than a test of each line. */
function prefilter({ source, flags }: RegExp): (text: string) => boolean {
  // A negated lookaround could see the next line, and a negated class could run over all of them.
  if (/\(\?<?!|\[\^|\\[WD]|\\s\\S|\\S\\s/.test(source)) {
    const pattern = new RegExp(source, flags);
    return (text) => linesOf(text).some((line) => pattern.test(line));
  }
  const pattern = new RegExp(source, `${flags}m`);
  return (text) => pattern.test(text);
}

const RUN_WORK = new Script("work()");
let sandbox: { work?: () => unknown } | undefined;

/** A model writes the patterns, and one that backtracks without end would freeze the host. */
function bounded<Result>(work: () => Result): Result {
  sandbox ??= createContext();
  sandbox.work = work;
  try {
    return RUN_WORK.runInContext(sandbox, { timeout: MAX_MATCHING_MS }) as Result;
  } catch (cause) {
    throw new Error("That pattern takes too long to match. Use a simpler one.", { cause });
  } finally {
    sandbox.work = undefined;
  }
}
