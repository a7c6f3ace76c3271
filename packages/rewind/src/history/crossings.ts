import type { Head } from "../helpers/snapshot/objects/manifest.ts";
import { type Checkpoint, latestSession } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";

/** Something besides the files that was different at a checkpoint, and that a restore does not take back. */
export type Crossing =
  | { kind: "branch" | "commit"; from: Head; to: Head }
  | { kind: "session"; from: string; to: string };

/** `from` is the checkpoint's. Those of the first release do not say where HEAD was. */
export function headCrossings(then: Head[] = [], now: Head[] = []): Crossing[] {
  const current = new Map(now.map((head) => [head.path, head]));
  return then.flatMap((from): Crossing[] => {
    const to = current.get(from.path);
    if (to && to.branch !== from.branch) return [{ kind: "branch", from, to }];
    return to && to.commit !== from.commit ? [{ kind: "commit", from, to }] : [];
  });
}

/** A shell is in no session, and stands for the one that was used last. */
export async function sessionCrossing(
  store: Store,
  { session: from }: Checkpoint,
  current: string | undefined,
): Promise<Crossing[]> {
  if (from === undefined) return [];
  const to = current ?? (await latestSession(store)) ?? from;
  return to === from ? [] : [{ kind: "session", from, to }];
}
