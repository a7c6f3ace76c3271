import { getOrCreate } from "@pugi/toolkit/maps";
import type { LocatedThread } from "../comments/locate.ts";
import type { Note } from "../comments/note.ts";
import { anchorOf, isDraft, type Subject, type Thread, threadsOf } from "../comments/thread.ts";
import { digest } from "../project.ts";

/** A problem that the gate, or the tool behind a SARIF file, has reported. */
export interface Finding {
  /** Unique for its tool, and the same from run to run. */
  id: string;
  tool: string;
  severity: string;
  title: string;
  /** Markdown. Like the title, it is untrusted. */
  detail: string;
  state: "open" | "dismissed" | "fixed";
  /** Why it was dismissed, or why it counts as fixed. */
  reason?: string;
  subject: Subject;
  /** The report quotes its code, so `subject` holds even if the file was edited after it. */
  isQuoted?: boolean;
  /** Records a dismissal with its tool, or without a reason takes one back. */
  dismiss?(reason?: string): Promise<void>;
}

export interface FindingThread extends Thread {
  /** Absent for the user's own thread, and for a finding that the latest report lacks. */
  finding?: Finding;
}

export type ShownThread = LocatedThread<FindingThread>;

/** A working file by its path from the root, or `undefined` if there is none. */
export type ReadLines = (path: string) => Promise<string[] | undefined>;

const THREAD_ID_DIGITS = 8;
const findingNotes = new WeakMap<Finding, Note>();

/** The first note of a finding's thread. It is stored only once the user writes in that thread. */
function findingNote({ id, tool, severity, title, detail, subject }: Finding, rank: number): Note {
  const key = digest(`${tool}\0${id}`);
  return {
    id: key,
    thread: `c${key.slice(0, THREAD_ID_DIGITS)}`,
    anchor: anchorOf(subject),
    // Findings keep the order of their report, ahead of all that is said about them.
    time: rank,
    kind: "finding",
    title: `${severity} from ${tool}`,
    text: `${title}\n\n${detail}`.trim(),
    state: "sent",
  };
}

/** The stored threads, and one for each finding. Only its tool can close an open finding. */
export function threadsWithFindings(
  stored: Map<string, Note>,
  findings: Finding[],
): FindingThread[] {
  const notes = new Map(stored);
  const byThread = new Map<string, Finding>();
  for (const [index, finding] of findings.entries()) {
    const note = getOrCreate(findingNotes, finding, () => findingNote(finding, index));
    // A stored note knows the code as it was, and all that was said of a finding that is gone.
    const kept = stored.get(note.id);
    notes.set(note.id, kept && !finding.isQuoted ? kept : note);
    byThread.set(note.thread, finding);
  }
  return threadsOf(notes.values()).flatMap((thread) => {
    const finding = byThread.get(thread.id);
    if (finding) return withFinding(thread, finding);
    return thread.notes.every(({ kind }) => kind === "finding") ? [] : thread;
  });
}

function withFinding(thread: Thread, reported: Finding): FindingThread {
  // A tool that takes no dismissals has them stored here, as a resolution with its reason.
  const reason = thread.isResolved && !reported.dismiss && thread.notes.at(-1)?.text;
  const finding: Finding =
    reason && reported.state === "open" ? { ...reported, state: "dismissed", reason } : reported;
  const isResolved = {
    open: false,
    dismissed: !thread.notes.some(isDraft),
    // The agent's answer stays in view until the user closes the thread.
    fixed: thread.isResolved || thread.notes.length === 1,
  }[finding.state];
  return { ...thread, finding, isResolved };
}
