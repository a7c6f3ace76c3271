// Forges have no lock, but they keep only one reaction of a kind for each account. See adr/0006.

import { setTimeout as sleep } from "node:timers/promises";
import type { PullRequest } from "../forge/contract/pull-request.ts";

export type Unlock = () => Promise<void>;

/** Each wait is a second longer than the last, which makes nearly a minute in all. */
const MAX_WAITS = 10;

/** Waits until no other run is posting. `undefined` if the forge refuses: posting matters more. */
export async function lock(
  pullRequest: PullRequest,
  signal?: AbortSignal,
): Promise<Unlock | undefined> {
  const remove = (id: string) => pullRequest.removeReaction(id).catch(() => {});
  let holder: string | undefined;
  for (let waits = 1; ; waits++) {
    const reaction = await pullRequest.addReaction().catch(() => undefined);
    if (!reaction) return undefined;
    if (reaction.isNew) return () => remove(reaction.id);

    if (reaction.id !== holder) [holder, waits] = [reaction.id, 1];
    if (waits <= MAX_WAITS) await sleep(waits * 1000, undefined, { signal });
    // A run that is cancelled leaves its reaction behind.
    else if (waits === MAX_WAITS + 1) await remove(reaction.id);
    else return undefined;
  }
}
