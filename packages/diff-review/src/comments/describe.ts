import type { Host } from "@pugi/host/contract/host";
import type { FileDiff } from "../changes/file.ts";
import type { Workspace } from "../workspace.ts";
import { Notebook } from "./notebook.ts";
import { createLocator, type Place } from "./place.ts";
import { rangeOf, type Thread } from "./thread.ts";

/** The open threads, as `--format json` gives them. */
export async function describeThreads(
  workspace: Workspace,
  files: FileDiff[],
  host: Host,
): Promise<object[]> {
  const notebook = new Notebook(workspace, host);
  const locate = createLocator(workspace, notebook, files);
  const described: object[] = [];
  for (const thread of await notebook.threads()) {
    if (!thread.isResolved) described.push(describeThread(thread, await locate(thread.anchor)));
  }
  return described;
}

/** An outdated thread has the lines that it began on. */
export function describeThread(
  { id, anchor, notes }: Thread,
  { path, lines, outdated }: Place,
): object {
  const range = outdated ? rangeOf(anchor) : lines;
  const [first, ...rest] = notes
    .filter(({ kind }) => kind !== "resolution")
    .map(({ kind, state, text }) => ({ kind, state, text }));
  return {
    id,
    path,
    side: (!outdated && lines?.side) || anchor.side,
    line: range?.start ?? null,
    endLine: range?.end ?? null,
    outdated,
    quote: anchor.quote,
    ...first,
    replies: rest,
  };
}
