import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { count } from "@pugi/toolkit/text/format";
import { fenced } from "@pugi/toolkit/text/markdown";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import type { FileDiff } from "./changes/file.ts";
import { describeThread } from "./comments/describe.ts";
import { locateThreads } from "./comments/locate.ts";
import { CommentStore } from "./comments/store.ts";
import { type Finding, threadsWithFindings } from "./findings/finding.ts";
import { FindingsReader } from "./findings/reader.ts";
import { isBinaryPatch } from "./helpers/git/patch.ts";
import type { Project } from "./project.ts";
import { compareWithPlan } from "./review/plan.ts";
import { checkPaths } from "./scopes/open.ts";
import type { Scope } from "./scopes/scope.ts";
import type { Source } from "./scopes/source.ts";

/** A large patch is gone through in parts, as its lines all at once would take many times its size. */
const SOME_LINES = /(?:[^\n]*\n){1,1000}/g;
const MAX_MARKDOWN_LENGTH = 1_000_000;

/** The changes for a reader that is not a person at a terminal. Nothing is marked as reviewed. */
export async function report(
  project: Project,
  request: { scope: Scope; source: Source; format: string; reports: string[] },
  host: Host,
): Promise<Outcome> {
  const { scope, source, format, reports } = request;
  const all = checkPaths(project, scope, await source.read());
  const files = all.filter(({ repository }) => repository !== undefined);
  const named = all.filter(({ repository }) => repository === undefined);
  for (const { path, entry } of all) {
    if (entry.remark) host.note(printableLine(`${path}: ${entry.remark}.`));
  }

  const warn = (text: string): void => host.note(text);
  if (format === "json") {
    const findings = await new FindingsReader(project, reports, warn).read();
    const plan = await compareWithPlan(project, { scope, source, files }, warn);
    const data = {
      files: files.map((file) => describeFile(file, plan.unplanned.has(file.path))),
      notCompared: named.map(({ path, entry }) => ({ path, reason: entry.remark })),
      untouched: plan.untouched.map(({ path }) => path),
      ...(await describeThreads(project, files, findings, host)),
    };
    return { status: "ok", text: "", data };
  }
  if (reports.length > 0) {
    const findings = await new FindingsReader(project, reports, warn).read();
    host.note(`A patch has no place for ${count(findings.length, "finding")}. Use --format json.`);
  }
  if (format === "patch") {
    return {
      status: "ok",
      text: files.map(({ entry }) => entry.encoded?.patch ?? entry.patch).join(""),
    };
  }
  const patch = files.map(({ entry }) => entry.patch).join("");
  if (patch === "") {
    if (named.length === 0) host.note(`No changes ${source.title}.`);
    return { status: "ok", text: "" };
  }
  const markdown =
    patch.length <= MAX_MARKDOWN_LENGTH ? fenced(patch.trimEnd(), "diff") : undefined;
  return { status: "ok", text: patch.replace(SOME_LINES, printableLines), markdown };
}

/** A CR before a line feed can overwrite nothing, and a patch of a CRLF file needs it. */
function printableLines(text: string): string {
  return text.split("\r\n").map(printable).join("\r\n");
}

function describeFile({ path, added, removed, entry }: FileDiff, unplanned: boolean): object {
  const { oldPath = null, status, untracked, patch } = entry;
  return {
    path,
    oldPath,
    status,
    added,
    removed,
    binary: isBinaryPatch(patch),
    untracked,
    unplanned,
  };
}

/** Every finding, and the open threads that the user has written in. */
async function describeThreads(
  project: Project,
  files: FileDiff[],
  findings: Finding[],
  host: Host,
) {
  const store = new CommentStore(project, host);
  for (const { subject } of findings) store.remember(subject.text);
  const notes = new Map((await store.notes()).map((note) => [note.id, note]));
  const wanted = threadsWithFindings(notes, findings).filter(
    ({ finding, isResolved }) => finding || !isResolved,
  );
  const threads = await locateThreads(store, wanted, files);
  return {
    comments: threads
      .filter((thread) => !thread.isResolved && thread.notes.some(({ kind }) => kind !== "finding"))
      .map(describeThread),
    findings: threads.flatMap(({ id: thread, finding, location }) => {
      if (!finding) return [];
      const { tool, severity, title, state, reason = null } = finding;
      return {
        thread,
        tool,
        severity,
        title,
        state,
        reason,
        path: location.path,
        line: location.lines?.start ?? null,
      };
    }),
  };
}
