import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { openBranch } from "../../src/findings/branch.ts";
import { recordDismissal } from "../../src/findings/dismissals.ts";
import { readLatestFindings, writeLatestFindings } from "../../src/findings/latest.ts";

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

function report(branch, changes = {}) {
  const findings = [{ ...FINDING, ...changes }];
  return writeLatestFindings(branch, { run: "r", time: "t", verdict: "WARN", findings, fixed: [] });
}

async function stateOn(branch) {
  return (await readLatestFindings(branch))?.findings[0].state;
}

test("a dismissal shows at once, and can be undone", async () => {
  const branch = await openBranch(createRepository({ "a.ts": "" }));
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
  const branch = await openBranch(createRepository({ "a.ts": "" }));
  await recordDismissal(branch, FINDING, { action: "dismiss", reason: "Never zero" });
  await report(branch, changes);
  expect(await stateOn(branch)).toBe(state);
});

test("each branch has findings of its own", async () => {
  const repo = createRepository({ "a.ts": "" });
  await report(await openBranch(repo));
  repo.git("checkout", "--quiet", "-b", "other");
  expect(await stateOn(await openBranch(repo))).toBeUndefined();
  expect(await stateOn(await openBranch(repo, "main"))).toBe("new");
});

test.each([
  ["P1", " ", "needs a reason"],
  ["P1", "x".repeat(2001), "over 2000 characters"],
  ["REGRESSED", "Deliberate", "brings back a bug"],
])("a dismissal of a %s is refused: %#", async (severity, reason, message) => {
  const branch = await openBranch(createRepository({ "a.ts": "" }));
  const request = { action: "dismiss", reason };
  await expect(recordDismissal(branch, { ...FINDING, severity }, request)).rejects.toThrow(message);
});
