import { expect, test, vi } from "vitest";
import { lock } from "../../src/publish/lock.ts";

vi.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));

/** A pull request on which a cancelled run has left its reaction. */
function lockedPullRequest({ mayRemove }) {
  const pullRequest = {
    reaction: "stale",
    async addReaction() {
      const isNew = pullRequest.reaction === undefined;
      return { id: (pullRequest.reaction ??= "ours"), isNew };
    },
    async removeReaction() {
      if (!mayRemove) throw new Error("Forbidden");
      pullRequest.reaction = undefined;
    },
  };
  return pullRequest;
}

test("a lock that is never given back is taken over", async () => {
  const pullRequest = lockedPullRequest({ mayRemove: true });
  const unlock = await lock(pullRequest);
  expect(pullRequest.reaction).toBe("ours");
  await unlock();
  expect(pullRequest.reaction).toBeUndefined();
});

test("a run goes on without a lock that it cannot get", async () => {
  expect(await lock(lockedPullRequest({ mayRemove: false }))).toBeUndefined();
  expect(await lock({ addReaction: () => Promise.reject(new Error("Forbidden")) })).toBeUndefined();
});
