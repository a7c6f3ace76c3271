import type { Host } from "@pugi/host/contract/host";
import type { FileDiff } from "../changes/file.ts";
import type { Workspace } from "../workspace.ts";
import { Notebook } from "./notebook.ts";
import { type PlacedThread, placeThreads } from "./place.ts";
import { rangeOf } from "./thread.ts";

/** The open threads, as `--format json` gives them. */
export async function describeThreads(
  workspace: Workspace,
  files: FileDiff[],
  host: Host,
): Promise<object[]> {
  const notebook = new Notebook(workspace, host);
  const open = (await notebook.threads()).filter((thread) => !thread.isResolved);
  return (await placeThreads(workspace, notebook, open, files)).map(describeThread);
}

/** An outdated thread has the lines that it began on. */
export function describeThread({ id, anchor, notes, place }: PlacedThread): object {
  const { path, lines, outdated } = place;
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
