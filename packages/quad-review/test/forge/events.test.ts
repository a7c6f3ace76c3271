import { join } from "node:path";
import { FakePullRequest } from "@pugi/testkit/forge/pull-request";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { openForge } from "../../src/forge/open.ts";
import { bySeat, finding } from "../replies.ts";
import { everythingSent, gate, model, run, setEnv } from "../scene.ts";

const lines = (name, length) => Array.from({ length }, (_, at) => `${name}${at + 1}();\n`).join("");

// The pull request changes line 30, and main has since added ten lines above it.
const pullRequest = new FakePullRequest(createRepository({ "a.ts": lines("step", 40) }));
pullRequest.push("Divide", { "a.ts": lines("step", 40).replace("step30()", "divide(0)") });
const fork = pullRequest.base;
pullRequest.advanceBase("Other work", { "a.ts": lines("other", 10) + lines("step", 40) });
const { head, base } = pullRequest;
const merge = pullRequest.testMerge("refs/pull/7/merge");
const described = { number: 7, base: { ref: "main", sha: base }, head: { sha: head } };

function underActions(name, event) {
  const folder = scratchFolder();
  writeFiles(folder, { "event.json": JSON.stringify(event) });
  const path = join(folder, "event.json");
  setEnv({ GITHUB_ACTIONS: "true", GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: path });
}

function checkOutMain() {
  const checkout = pullRequest.checkOut(head);
  checkout.git("checkout", "--quiet", "main");
  return checkout;
}

test.each([
  ["pull_request_target", { pull_request: described }],
  ["pull_request_review", { pull_request: described, review: {} }],
  ["workflow_run", { workflow_run: { head_sha: head, pull_requests: [described] } }],
  ["workflow_run", { workflow_run: { head_sha: head, pull_requests: [] } }],
  ["check_suite", { check_suite: { head_sha: head, pull_requests: [described] } }],
])("%s reviews the pull request, though main is checked out", async (name, event) => {
  underActions(name, event);
  expect(await gate(checkOutMain())).toMatchObject({
    base: { commit: fork },
    head: { commit: head },
  });
  expect(everythingSent()).toContain("divide(0)");
});

test("a head that was not fetched is refused, with a command that fetches it", async () => {
  underActions("pull_request_target", { pull_request: described });
  const checkout = pullRequest.repository.clone("--single-branch", "--branch=main");
  const { exitCode, text } = await run(checkout, ["--allow-empty"]);
  expect([exitCode, model.requests]).toEqual([3, []]);

  checkout.git(.../`git (fetch [^`]+)`/.exec(text)[1].split(" "));
  expect((await gate(checkout)).head.commit).toBe(head);
});

test("an annotation is on the pull request's line, not on that of the test merge", async () => {
  underActions("pull_request", { pull_request: described });
  model.play(bySeat({ claude: finding("P0", { line: 1, quote: "divide(0);" }) }));
  for (const words of [[], ["--base", "origin/main"]]) {
    expect((await run(pullRequest.checkOut(merge), words)).text).toContain("file=a.ts,line=30,");
  }
});

test("a merge queue reviews what its entry adds", async () => {
  underActions("merge_group", { merge_group: { base_sha: base, head_sha: merge } });
  const report = await gate(pullRequest.checkOut(merge));
  expect(report).toMatchObject({ base: { commit: base }, head: { commit: merge } });
});

test("offline, a comment's event is refused and GitHub is not asked for its commit", async () => {
  underActions("issue_comment", { issue: { number: 7, pull_request: {} } });
  expect(await run(checkOutMain(), ["--offline"])).toMatchObject({
    exitCode: 3,
    text: expect.stringContaining("BASE...HEAD"),
  });
});

test("GitLab's pipeline for merged results leaves out other people's commits", async () => {
  setEnv({
    CI: "true",
    CI_MERGE_REQUEST_DIFF_BASE_SHA: fork,
    CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: head,
    CI_MERGE_REQUEST_TARGET_BRANCH_SHA: base,
  });
  expect((await gate(pullRequest.checkOut(merge))).head.commit).toBe(head);
  expect(everythingSent()).not.toContain("other1()");
});

test("an event file that is no event is named", async () => {
  underActions("pull_request", { pull_request: 7 });
  expect((await run(checkOutMain())).text).toMatch(/event.json is not an event of GitHub Actions/);
});

test("both CI systems give the pull request's title and description", async () => {
  const read = async () => (await openForge(pullRequest.repository)).job.pullRequest;
  setEnv({ GITLAB_CI: "true", CI_MERGE_REQUEST_TITLE: "One", CI_MERGE_REQUEST_DESCRIPTION: "Why" });
  expect(await read()).toEqual({ title: "One", description: "Why" });
  underActions("pull_request", { pull_request: { title: "Two", body: null } });
  expect(await read()).toEqual({ title: "Two", description: "" });
});
