import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { openBranch } from "../../src/findings/branch.ts";
import { recordDismissal } from "../../src/findings/dismissals.ts";
import { readLatestFindings, writeLatestFindings } from "../../src/findings/latest.ts";
import { openRepository } from "../../src/git/repository.ts";

const FINDING = {
  id: "0a1b2c3d",
  state: "new",
  severity: "P1",
  title: "Division by zero",
  backing: "claude; 1 of 6 models",
  remarks: [],
  code: [],
  codeDigest: "one",
};

async function branchOf({ root }, name) {
  return openBranch(await openRepository(root), name);
}

function report(branch, changes = {}) {
  const findings = [{ ...FINDING, ...changes }];
  return writeLatestFindings(branch, { run: "r", time: "t", verdict: "WARN", findings, fixed: [] });
}

async function stateOn(branch) {
  return (await readLatestFindings(branch))?.findings[0].state;
}

test("a dismissal shows at once, and can be undone", async () => {
  const branch = await branchOf(createRepository({ "a.ts": "" }));
  await report(branch);
  await recordDismissal(branch, FINDING, { action: "dismiss", reason: "Never zero" });
  expect(await stateOn(branch)).toBe("dismissed");

  await report(branch, { state: "dismissed" });
  await recordDismissal(branch, FINDING, { action: "undo", reason: "" });
  expect(await stateOn(branch)).toBe("open");
});

test.each([
  [{ codeDigest: "two" }, "new"],
  [{ severity: "P0" }, "new"],
  [{ severity: "P2", title: "In other words" }, "dismissed"],
])("a dismissed finding that comes back with %j is %s", async (changes, state) => {
  const branch = await branchOf(createRepository({ "a.ts": "" }));
  await recordDismissal(branch, FINDING, { action: "dismiss", reason: "Never zero" });
  await report(branch, changes);
  expect(await stateOn(branch)).toBe(state);
});

test("each branch has findings of its own", async () => {
  const repo = createRepository({ "a.ts": "" });
  await report(await branchOf(repo));
  repo.git("checkout", "--quiet", "-b", "other");
  expect(await stateOn(await branchOf(repo))).toBeUndefined();
  expect(await stateOn(await branchOf(repo, "main"))).toBe("new");
});

test("findings follow a branch through renames, back to a former name too", async () => {
  const repo = createRepository({ "a.ts": "" });
  await report(await branchOf(repo));
  repo.git("branch", "--move", "draft");
  repo.git("branch", "--move", "fix/divide");
  const renamed = await branchOf(repo);
  expect(await stateOn(renamed)).toBe("new");

  await recordDismissal(renamed, FINDING, { action: "dismiss", reason: "Never zero" });
  repo.git("branch", "--move", "main");
  expect(await stateOn(await branchOf(repo))).toBe("dismissed");
});

test("findings follow a branch from its worktree, and a detached one has its own", async () => {
  const repo = createRepository({ "a.ts": "" });
  const worktree = { root: scratchFolder("worktree") };
  repo.git("worktree", "add", "--quiet", "-b", "feature", worktree.root);
  await report(await branchOf(worktree));
  await report(await branchOf(worktree, "HEAD"));
  expect(await stateOn(await branchOf(repo, "feature"))).toBe("new");
  expect(await stateOn(await branchOf(repo, "HEAD"))).toBeUndefined();
});

test("a new branch under the former name does not write into the renamed one", async () => {
  const repo = createRepository({ "a.ts": "" });
  repo.git("branch", "--move", "feature");
  await report(await branchOf(repo));
  repo.git("branch", "main");
  await report(await branchOf(repo, "main"), { state: "open" });
  expect(await stateOn(await branchOf(repo))).toBe("new");
});

test.each([
  ["P1", " ", "needs a reason"],
  ["P1", "x".repeat(2001), "over 2000 characters"],
  ["REGRESSED", "Deliberate", "brings back a bug"],
])("a dismissal of a %s is refused: %#", async (severity, reason, message) => {
  const branch = await branchOf(createRepository({ "a.ts": "" }));
  const request = { action: "dismiss", reason };
  await expect(recordDismissal(branch, { ...FINDING, severity }, request)).rejects.toThrow(message);
});
