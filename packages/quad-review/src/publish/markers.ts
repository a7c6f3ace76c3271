// Each of our comments starts with a hidden line that says what it is. No model's text comes before it.

import { hash } from "node:crypto";
import { isCi } from "../forge/ci.ts";
import type { Comment, Conversation, Thread } from "../forge/contract/pull-request.ts";

export interface Marker {
  /** A `finding` starts a thread, and a `status` is our reply in one. */
  kind: "summary" | "review" | "finding" | "status";
  /** See `jobKey`. */
  job: string;
  /** The findings that the comment shows in full. */
  ids: string[];
  /** What it says of its finding: a severity while it is open, or else a word such as `fixed`. */
  status?: string;
  /** See `state.ts`. */
  state?: string;
}

const PREFIX = "<!-- quad-review ";
const KINDS = ["summary", "review", "finding", "status"] as const;

/**
 * A job's name may hold anything, such as the end of a hidden comment. A laptop never shares a
 * job's key, even with the same token, or its local dismissals would count in CI.
 */
export function jobKey(name: string): string {
  return hash("sha256", isCi() ? name : `local\0${name}`).slice(0, 12);
}

export function withMarker({ kind, job, ids, status, state }: Marker, markdown: string): string {
  const fields = Object.entries({ job, ids: ids.join(","), status, state });
  const words = fields.flatMap(([name, value]) => (value ? `${name}=${value}` : []));
  return `${PREFIX}${kind} ${words.join(" ")} -->\n${markdown}`;
}

/** Anyone can write a marker, so only one in a comment of ours is read. */
export function markerOf({ body, isOurs }: Comment): Marker | undefined {
  if (!isOurs || !body.startsWith(PREFIX)) return undefined;
  const [first, ...words] = body.slice(PREFIX.length, body.indexOf(" -->")).split(" ");
  const field = (name: string) =>
    words.find((word) => word.startsWith(`${name}=`))?.slice(name.length + 1);
  const kind = KINDS.find((known) => known === first);
  return (
    kind && {
      kind,
      job: field("job") ?? "",
      ids: field("ids")?.split(",") ?? [],
      status: field("status"),
      state: field("state"),
    }
  );
}

/** The marker of a comment that nobody else has touched. */
export function trustedMarkerOf(comment: Comment): Marker | undefined {
  return comment.editedBy === undefined ? markerOf(comment) : undefined;
}

/** Where each finding is shown in full, by its id. Jobs share these, so that none is posted twice. */
export function postedFindings({ threads }: Conversation): Map<string, Thread> {
  const shown = threads.flatMap((thread) => {
    const ids = trustedMarkerOf(thread.comments[0])?.ids ?? [];
    return ids.map((id) => [id, thread] as const);
  });
  return new Map(shown);
}
