import * as z from "zod";
import { LIMITS } from "../config/limits.ts";

const fileSchema = z.object({
  path: z.string(),
  oldPath: z.string().optional(),
  /** `code` is pasted code, which is neither added nor removed. */
  status: z.enum(["added", "deleted", "modified", "renamed", "code"]),
  /** What the hunks cannot show, such as "Binary file". */
  remark: z.string().optional(),
  /** The git blob that holds the lines between the hunks. */
  oldBlob: z.string().optional(),
  /** A unified diff. Its headers may be empty, and nothing is read from them. */
  patch: z.string(),
  size: z.object({ added: z.int(), removed: z.int(), unchanged: z.int(), hunks: z.int() }),
});

export const inputSchema = z.object({
  /** A digest of the rest, so the same change always has the same id. */
  id: z.string(),
  kind: z.enum(["worktree", "staged", "commit", "range", "pull-request", "paste"]),
  /** Reading this again gives the newest state. A paste has none. */
  source: z.string().optional(),
  /** Shared by the versions of a pull request, or of local work on one base commit. */
  lineage: z.string().optional(),
  title: z.string(),
  description: z.string().optional(),
  url: z.url({ protocol: /^https$/ }).optional(),
  base: z.string().optional(),
  head: z.string().optional(),
  /** What is missing from `files`. */
  warning: z.string().optional(),
  files: z.array(fileSchema),
});

/** A file, or lines of it. */
export const locationSchema = z.object({
  path: z.string(),
  lines: z
    .object({ side: z.enum(["old", "new"]), start: z.int().positive(), end: z.int().positive() })
    .optional(),
  /** The lines themselves, each after its sign. */
  quote: z.string().max(LIMITS.quoteLength).optional(),
});

export type CodeLocation = z.output<typeof locationSchema>;
export type ChangedFile = z.output<typeof fileSchema>;

/** A source as it was at one moment. It never changes, so answers about it stay true. */
export type Input = z.output<typeof inputSchema>;

export interface Change extends Omit<Input, "id"> {
  /** The branch that the work is on, or "" for none. The same change has the same id on any. */
  branch?: string;
}

/** The commit that has the files which a change left alone. */
export interface Tree {
  paths: string[];
  /** Takes one of `paths`. */
  read(path: string): Promise<string>;
  /** False when the change's own commit cannot be had, and this is the checkout's HEAD. */
  isOwn: boolean;
}
