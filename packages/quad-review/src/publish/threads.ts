// One thread for each finding: opened once, and answered when the finding's state changes.

import { count, truncate } from "@pugi/toolkit/text/format";
import { inlineCode } from "@pugi/toolkit/text/markdown";
import pMap from "p-map";
import { type Finding, hasVote, isRefuted, placeOf } from "../findings/finding.ts";
import type {
  Conversation,
  NewThread,
  PullRequest,
  Thread,
} from "../forge/contract/pull-request.ts";
import { backing } from "../report/finding.ts";
import { findingBody } from "../report/markdown.ts";
import { codeBlock, proseLine } from "../report/prose.ts";
import { encodePath, type Report } from "../report/report.ts";
import { placeFinding } from "./anchors.ts";
import { CONFIRMATION } from "./commands.ts";
import { postedFindings, trustedMarkerOf, withMarker } from "./markers.ts";

/** What one run posts with. */
export interface Posting {
  pullRequest: PullRequest;
  conversation: Conversation;
  report: Report;
  job: string;
  /** Encoded. */
  state: string;
}

/** What does not fit in one review waits for the next run, and is in the job's log meanwhile. */
const MAX_THREADS = 50;
const MAX_REVIEW_LENGTH = 22_000;
const MAX_TEXT_LENGTH = 3000;

export function unpostedFindings(report: Report, conversation: Conversation): Finding[] {
  const posted = postedFindings(conversation);
  return report.findings.filter((finding) => hasVote(finding) && !posted.has(finding.id));
}

/** One review, with a thread for each finding that is on a line of the diff, and the rest in its text. */
export async function postReview(posting: Posting, findings: Finding[]): Promise<void> {
  const { pullRequest, conversation, report } = posting;
  // Without the forge's diff no finding has a place, and all go in the text.
  const files = await pullRequest.files(conversation.head).catch(() => []);
  const isSameCommit = report.run.ci && report.run.head.commit === conversation.head;

  const threads = new Map<Finding, NewThread>();
  for (const finding of findings.slice(0, MAX_THREADS)) {
    const placement = placeFinding(finding, files, isSameCommit);
    if (!placement) continue;
    const { anchor, fitsSuggestion } = placement;
    const language = fitsSuggestion ? pullRequest.suggestionLanguage(anchor) : undefined;
    const marker = { job: posting.job, ids: [finding.id], status: finding.severity };
    const body = withMarker(
      { kind: "finding", ...marker },
      describeFinding(finding, report, language),
    );
    threads.set(finding, { anchor, body });
  }

  await pullRequest.postReview(conversation.head, [...threads.values()], (refused) => {
    const hasThread = (finding: Finding) => {
      const thread = threads.get(finding);
      return thread !== undefined && !refused.includes(thread);
    };
    return reviewBody(
      posting,
      findings.length,
      findings.filter((one) => !hasThread(one)),
    );
  });
}

/** Says in each of this job's threads what has become of its finding, once. */
export async function updateThreads(posting: Posting): Promise<void> {
  // One at a time, as forges ask. A thread that fails must not keep the others waiting.
  await pMap(posting.conversation.threads, (thread) => updateThread(thread, posting), {
    concurrency: 1,
    stopOnError: false,
  }).catch((error: unknown) => {
    throw error instanceof AggregateError ? error.errors[0] : error;
  });
}

async function updateThread(thread: Thread, { pullRequest, report, job }: Posting): Promise<void> {
  const first = trustedMarkerOf(thread.comments[0]);
  if (first?.kind !== "finding" || first.job !== job) return;
  const said = thread.comments.flatMap((comment) => trustedMarkerOf(comment)?.status ?? []).at(-1);
  const now = statusOf(first.ids[0], report);
  if (!now || now.status === said) return;

  const marker = { kind: "status", job, ids: first.ids, status: now.status } as const;
  await pullRequest.reply(thread, withMarker(marker, now.text));
  if (thread.isResolved !== now.isClosed) await pullRequest.setResolved(thread, now.isClosed);
}

function statusOf(
  id: string | undefined,
  { findings, closed, run, gaps }: Report,
): { status: string; text: string; isClosed: boolean } | undefined {
  const at = run.head.commit?.slice(0, 7) ?? run.head.name;
  const closing = (status: string, text: string) => ({ status, text, isClosed: true });
  const fixed = closed.find((finding) => finding.id === id)?.fixed;
  if (fixed) {
    const label = fixed.isOnBase ? "Not part of this change" : "Fixed";
    return closing("fixed", `**${label}** in ${at}: ${proseLine(fixed.why)}.`);
  }
  const finding = findings.find((one) => one.id === id);
  if (!finding) {
    // A memory that outgrows its comment forgets mild findings, and their files are read again.
    const wasRead = !run.offline && gaps.length === 0;
    return wasRead ? closing("fixed", `**No longer reported** in ${at}.`) : undefined;
  }
  if (finding.dismissal) {
    const { who, reason } = finding.dismissal;
    const lapse = "This lapses if the code changes. `/quad-review undo` takes it back.";
    return closing("dismissed", `**Dismissed** by ${proseLine(`${who}: ${reason}`)}\n\n${lapse}`);
  }
  if (isRefuted(finding)) {
    return closing("refuted", `**Refuted** in ${at} by two other models, so it no longer blocks.`);
  }
  const text = `**Open** in ${at}, as a ${finding.severity}: ${proseLine(finding.title)}`;
  return { status: finding.severity, text, isClosed: false };
}

function reviewBody(posting: Posting, total: number, withoutThread: Finding[]): string {
  const { pullRequest, conversation, report, job, state } = posting;
  const blocks = [
    `quad-review found ${count(total, "new problem")} in ${conversation.head.slice(0, 7)}.`,
  ];
  const ids: string[] = [];
  let length = 0;
  for (const finding of withoutThread) {
    const block = `---\n\n${placeLink(finding, pullRequest, conversation.head)}\n\n${describeFinding(finding, report, undefined, finding.id)}`;
    if (length + block.length > MAX_REVIEW_LENGTH) continue;
    length += block.length;
    blocks.push(block);
    ids.push(finding.id);
  }
  const waiting = withoutThread.length - ids.length;
  if (waiting > 0) {
    blocks.push(`---\n\nThe job's log has ${waiting} more, which the next run posts.`);
  }
  return withMarker({ kind: "review", job, ids, state }, blocks.join("\n\n"));
}

function placeLink(finding: Finding, pullRequest: PullRequest, commit: string): string {
  const label = inlineCode(truncate(placeOf(finding), MAX_TEXT_LENGTH));
  if (finding.file === undefined || finding.code.length === 0) return label;
  const path = encodePath(finding.file);
  return `[${label}](<${pullRequest.fileLink(commit, path)}#L${finding.line ?? 1}>)`;
}

/** Outside a thread, a command has to name the finding by its `id`. */
function describeFinding(
  finding: Finding,
  report: Report,
  suggestionLanguage?: string,
  id?: string,
): string {
  const { severity, title, detail, fix, suggestion } = finding;
  const cut = (text?: string) => text && truncate(text, MAX_TEXT_LENGTH);
  const words = ["/quad-review dismiss", id, severity === "REGRESSED" && CONFIRMATION, "REASON"];
  const howToDismiss = `${id ? "comment" : "reply"} ${inlineCode(words.filter(Boolean).join(" "))}`;
  const isShown = suggestion !== undefined && suggestion.code.length <= MAX_TEXT_LENGTH;
  const blocks = [
    `**${severity}** ${proseLine(cut(title) ?? "")}`,
    findingBody({ ...finding, detail: cut(detail), fix: cut(fix), code: [] }),
    isShown && codeBlock(suggestion.code.replace(/\n$/, ""), suggestionLanguage),
    `<sub>${proseLine(backing(finding, report))}. If this is wrong, ${howToDismiss}.</sub>`,
  ];
  return blocks.filter(Boolean).join("\n\n");
}
