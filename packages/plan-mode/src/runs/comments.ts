import type { Author, CommentEvent, PlanRef } from "./events.ts";

/** A comment on a plan, or an answer to one of its open questions. */
export interface PlanComment extends Omit<CommentEvent, "type"> {
  /** Absent for a draft. */
  sentTo?: Author;
  /** The version that dealt with it, and what its author replied. */
  reply?: { by: PlanRef; text: string };
}

interface Commented {
  comments: PlanComment[];
}

/** The comments that no version has dealt with yet, on one author's plans or on all. */
export function openComments({ comments }: Commented, author?: Author): PlanComment[] {
  return comments.filter(({ on, reply }) => !reply && (author ?? on.author) === on.author);
}

/** The comments on this version or an earlier one that it does not yet deal with. */
export function commentsOn({ comments }: Commented, plan: PlanRef): PlanComment[] {
  const isUpTo = ({ author, version }: PlanRef) =>
    author === plan.author && version <= plan.version;
  return comments.filter(({ on, reply }) => isUpTo(on) && !(reply && isUpTo(reply.by)));
}

export function commentsAnsweredBy({ comments }: Commented, plan: PlanRef): PlanComment[] {
  return comments.filter(({ reply }) => reply && isSamePlan(reply.by, plan));
}

export function isSamePlan(one: PlanRef, other: PlanRef): boolean {
  return one.author === other.author && one.version === other.version;
}
