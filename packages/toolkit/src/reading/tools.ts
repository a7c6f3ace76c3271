import * as z from "zod";
import { truncate } from "../text/format.ts";
import { type Tool, tool } from "../tool.ts";
import { type BoundaryOptions, openBoundary } from "./boundary.ts";
import { filesUnder, linesOf, readFileText, searchFiles } from "./search.ts";
import { diskTree, type Tree } from "./tree.ts";

export type ReadingTools = Record<"read" | "grep" | "find" | "ls", Tool>;

interface Target {
  tree: Tree;
  relative: string;
  signal: AbortSignal;
}

const MAX_LINES = 2000;
const MAX_MATCHES = 200;
const MAX_LINE_LENGTH = 2000;
const MAX_RESULT_LENGTH = 40_000;
/** A burst of calls shares one listing of the repository. */
const LISTING_LIFETIME_MS = 2000;

const path = z.string().max(4096).describe("Relative to the root of the repository");
const glob = z.string().max(1024).describe("A glob, such as *.ts or src/**/*.test.ts");

const readInput = z.object({
  path,
  offset: z.int().min(1).optional().describe("The first line to show, from 1"),
  limit: z.int().min(1).optional().describe("How many lines to show"),
});
const grepInput = z.object({
  pattern: z.string().describe("A JavaScript regular expression, matched against each line"),
  path: path.optional(),
  glob: glob.optional(),
  ignoreCase: z.boolean().optional(),
});
const findInput = z.object({ pattern: glob, path: path.optional() });
const lsInput = z.object({ path: path.optional() });

/** The tools on a working tree that may change while they are in use. */
export function readingTools(root: string, options?: BoundaryOptions): ReadingTools {
  let recent: { tree: Tree; expires: number } | undefined;
  return treeTools(async (signal) => {
    if (!recent || recent.expires < Date.now()) {
      const tree = diskTree(await openBoundary(root, signal, options));
      recent = { tree, expires: Date.now() + LISTING_LIFETIME_MS };
    }
    return recent.tree;
  });
}

/** `read`, `grep`, `find` and `ls` for a model. `open` is asked for the tree on each call. */
export function treeTools(open: (signal: AbortSignal) => Promise<Tree>): ReadingTools {
  function pathTool<Input extends { path?: string }>(
    description: string,
    schema: z.ZodType<Input>,
    run: (input: Input, target: Target) => Promise<string> | string,
  ): Tool {
    return tool(description, schema, async (input, { signal }) => {
      const tree = await open(signal);
      return run(input, { tree, relative: tree.locate(input.path ?? "."), signal });
    });
  }

  return {
    read: pathTool("Reads a text file of the repository, with line numbers.", readInput, read),
    grep: pathTool("Searches the repository's text files for matching lines.", grepInput, grep),
    find: pathTool("Finds the repository's files by name.", findInput, find),
    ls: pathTool("Lists a folder of the repository. Folders end in a slash.", lsInput, ls),
  };
}

async function read(input: z.infer<typeof readInput>, { tree, relative }: Target): Promise<string> {
  const { offset = 1, limit = MAX_LINES } = input;
  const lines = linesOf(await readFileText(tree, relative));
  const wanted = lines.slice(offset - 1, offset - 1 + Math.min(limit, MAX_LINES));
  if (wanted.length === 0) return `The file has ${lines.length} lines.`;
  const shown = fitting(wanted.map((line, index) => `${offset + index}\t${line}`));
  const next = offset + shown.length;
  if (next <= lines.length) {
    shown.push(`[${lines.length} lines in all. Go on with offset ${next}.]`);
  }
  return shown.join("\n");
}

async function grep(input: z.infer<typeof grepInput>, target: Target): Promise<string> {
  const { tree, relative, signal } = target;
  const pattern = new RegExp(input.pattern, input.ignoreCase ? "i" : "");
  const files = filesUnder(tree, relative, input.glob);
  const found = await searchFiles(tree, files, { pattern, limit: MAX_MATCHES, signal });
  return listOf(found, MAX_MATCHES);
}

function find({ pattern }: z.infer<typeof findInput>, { tree, relative }: Target): string {
  return listOf(filesUnder(tree, relative, pattern), MAX_LINES);
}

function ls(_input: unknown, { tree, relative }: Target): string {
  const names = filesUnder(tree, relative).map((file) => {
    const below = file.slice(relative ? relative.length + 1 : 0);
    return file === relative ? file : below.replace(/\/.*/s, "/");
  });
  return listOf([...new Set(names)], MAX_LINES);
}

function listOf(lines: string[], limit: number): string {
  if (lines.length === 0) return "Nothing found.";
  const shown = fitting(lines.slice(0, limit));
  if (shown.length < lines.length) shown.push("[There is more. Narrow the path or the pattern.]");
  return shown.join("\n");
}

function fitting(lines: string[]): string[] {
  let length = 0;
  return lines
    .map((line) => truncate(line, MAX_LINE_LENGTH))
    .filter((line) => (length += line.length + 1) <= MAX_RESULT_LENGTH);
}
