import type { LocatedThread } from "./locate.ts";
import { rangeOf } from "./thread.ts";

/** A thread as `--format json` gives it. An outdated one has the lines that it began on. */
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
