import type { Host } from "@pugi/host/contract/host";
import type { FileDiff } from "../changes/file.ts";
import type { Project } from "../project.ts";
import { type LocatedThread, locateThreads } from "./locate.ts";
import { CommentStore } from "./store.ts";
import { rangeOf } from "./thread.ts";

/** The open threads, as `--format json` gives them. */
export async function describeThreads(
  project: Project,
  files: FileDiff[],
  host: Host,
): Promise<object[]> {
  const comments = new CommentStore(project, host);
  const open = (await comments.threads()).filter((thread) => !thread.isResolved);
  return (await locateThreads(project, comments, open, files)).map(describeThread);
}

/** An outdated thread has the lines that it began on. */
export function describeThread({ id, anchor, notes, location }: LocatedThread): object {
  const { path, lines, outdated } = location;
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
