import { realpath } from "node:fs/promises";
import { type Boundary, openBoundary } from "@pugi/toolkit/reading/boundary";
import type { Grant } from "./grants.ts";
import type { Policy } from "./rule.ts";

class BoundaryNeeded extends Error {}

/**
 * Listing a large repository takes far longer than `git log` or `ls`, which open no file by name. So
 * `work` is tried without the listing, and starts over with it at the first question about a file.
 */
export async function withPolicy<Result>(
  { root: folder, grants }: { root: string; grants: Grant[] },
  signal: AbortSignal,
  work: (policy: Policy) => Result | Promise<Result>,
): Promise<Result> {
  const root = await realpath(folder);
  try {
    // A granted command may do more than read, so it must not run twice.
    if (grants.length === 0) return await work({ root, grants });
  } catch (error) {
    if (!needsBoundary(error)) throw error;
  }
  return work({ root, grants, boundary: await openBoundary(root, signal) });
}

export function boundaryOf({ boundary }: Policy): Boundary {
  if (boundary) return boundary;
  throw new BoundaryNeeded();
}

export function needsBoundary(error: unknown): boolean {
  return error instanceof BoundaryNeeded;
}
