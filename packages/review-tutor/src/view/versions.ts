// Which inputs are versions of one piece of work. Notes and viewed marks belong to the work.

import { isUncommitted } from "../change/files.ts";
import type { ChangedFile, Input } from "../change/input.ts";
import { digestOf } from "../store/digest.ts";
import type { LogState } from "../store/log-state.ts";
import type { EntryOf } from "../store/records.ts";

export type Version = EntryOf<"opened">;

/**
 * - `same-work`: one pull request, or one branch on one base commit.
 * - `same-branch`: the base has moved, so some of the work may have been committed or merged.
 * - `unsure`: only the files can tell, as when work is committed, or taken to another branch.
 */
export type Relation = "same-work" | "same-branch" | "unsure";

export function relationOf(state: LogState, oneId: string, otherId: string): Relation | undefined {
  if (oneId === otherId) return "same-work";
  const [one, other] = [state.inputs.get(oneId), state.inputs.get(otherId)];
  if (!one?.lineage || !other?.lineage) return undefined;
  const isSameLineage = one.lineage === other.lineage;
  if (one.kind === "pull-request" || other.kind === "pull-request") {
    return isSameLineage ? "same-work" : undefined;
  }
  // Version 1 of the log has no branches.
  const hasBranches = one.branch !== undefined && other.branch !== undefined;
  if (isUncommitted(one) !== isUncommitted(other)) return hasBranches ? "unsure" : undefined;
  if (!hasBranches) return isSameLineage ? "same-work" : "unsure";
  const onSameBranch = one.base === other.base ? "same-work" : "same-branch";
  if (isUncommitted(one)) return one.branch === other.branch ? onSameBranch : "unsure";
  if (one.head === other.head) return onSameBranch;
  if (one.branch === "" || other.branch === "") return "unsure";
  return one.branch === other.branch ? onSameBranch : undefined;
}

/** The versions of an input's work, itself among them, newest first. */
export function versionsOf(state: LogState, inputId: string): Version[] {
  return [...state.inputs.values()]
    .filter((version) => relationOf(state, version.inputId, inputId))
    .sort((one, other) => other.time - one.time);
}

/** A mark holds wherever the file shows the same change, until it is cleared in any such place. */
export function viewedIn(state: LogState, input: Input): string[] {
  const files = new Map(input.files.map((file) => [file.path, file]));
  const viewed = new Set<string>();
  for (const { inputId, path, digest, cleared } of state.viewed.values()) {
    const file = files.get(path);
    const relation = file && relationOf(state, inputId, input.id);
    if (!relation || (inputId !== input.id && !isFullyShown(input, file))) continue;
    const marked = digest ?? cleared;
    // Version 1 of the log cleared a path in every version.
    const applies = marked === undefined ? relation === "same-work" : marked === digestOf(file);
    if (applies && digest) viewed.add(path);
    else if (applies) viewed.delete(path);
  }
  return [...viewed];
}

/** A pull request's patches hold lines alone, so a binary file could change and look the same. */
function isFullyShown({ kind }: Input, { remark }: ChangedFile): boolean {
  return kind !== "pull-request" || remark === undefined;
}
