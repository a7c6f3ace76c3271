import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hostOnGitHub } from "@pugi/testkit/forge/github";
import { runGraphql } from "@pugi/testkit/forge/github-schemas";
import { FakePullRequest } from "@pugi/testkit/forge/pull-request";
import { startGitHub } from "@pugi/testkit/github";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { systemProgram } from "@pugi/testkit/system-programs";
import { expect, test } from "vitest";
import { bySeat, finding, seatOf } from "../test/replies.ts";
import { undoneFix } from "../test/undone-fix.ts";
import { cli, model, report } from "./cli.ts";

const lensPrompt = () => model.requests.find((request) => seatOf(request) === "lens").user;

function onGitHub(title) {
  const { repo, fix } = undoneFix(title);
  repo.git("remote", "add", "origin", "https://github.com/acme/stats.git");
  return { repo, fix };
}

function comment(body, type = "User", isMinimized = false) {
  return { body, isMinimized, author: { __typename: type } };
}

/** Answers our queries by running them against GitHub's published schema. */
function gitHubWith(pullRequests) {
  const defaults = {
    state: "MERGED",
    mergedAt: "2099-01-01T00:00:00Z",
    baseRepository: { nameWithOwner: "Acme/stats" },
  };
  const all = pullRequests.map(({ comments = [], inline = [], ...pr }) => ({
    ...defaults,
    ...pr,
    reviews: { nodes: [] },
    comments: { nodes: comments },
    reviewThreads: { nodes: [{ comments: { nodes: inline } }] },
  }));
  const commits = all.map((pr) => ({ oid: pr.oid, associatedPullRequests: { nodes: [pr] } }));
  const repository = {
    object: { __typename: "Commit", history: () => ({ nodes: commits }) },
    pullRequest({ number }) {
      const found = all.find((pr) => pr.number === number);
      if (!found) {
        throw new Error(`Could not resolve to a PullRequest with the number of ${number}.`);
      }
      return found;
    },
  };
  return startGitHub(async (request) => ({ body: await runGraphql(request, { repository }) }));
}

test("the lens reads review comments, and can cite a pull request that was merged by rebase", async () => {
  const { repo, fix } = onGitHub("fix: refuse an empty list");
  const token = `ghp_${"q7Zr2LmX9vKp4TnB8wYc3HdF6jSg1AeU5oRi"}`;
  await using github = await gitHubWith([
    {
      number: 77,
      oid: fix,
      title: "Refuse an empty list",
      comments: [
        comment("Thanks!\r\nThis broke the dashboard once."),
        comment("TODO from a bot", "Bot"),
      ],
      inline: [comment(`Known issue with ${token}`), comment("A hidden hack", "User", true)],
    },
    { number: 78, oid: "8".repeat(40), title: "Never merged", state: "OPEN" },
  ]);
  model.play(bySeat({ lens: finding("REGRESSED", { file: "mean.js", cites: "PR#77" }) }));
  const env = { ...github.env, PUGI_HOME: scratchFolder() };

  expect(await report(repo, [], env)).toMatchObject({
    verdict: "BLOCK",
    rule: 1,
    history: [{ pr: 77 }],
  });
  expect(lensPrompt().match(/Review comment: .*/g)).toEqual([
    "Review comment: This broke the dashboard once.",
    "Review comment: Known issue with [REDACTED]",
  ]);
  expect(lensPrompt()).not.toContain("Never merged");
  expect(github.writes()).toEqual([]);

  await report(repo, [], env);
  await report(repo, ["--offline", "--fresh"], env);
  await cli(repo, ["--dry-run"], env);
  expect(github.requests).toHaveLength(2);
});

test("without gh, logged out or with GitHub down, the lens goes on and says what is unavailable", async () => {
  const { repo } = onGitHub();
  const onlyGit = scratchFolder();
  symlinkSync(systemProgram("git"), join(onlyGit, "git"));
  await using github = await startGitHub(() => ({ status: 502, body: { message: "Bad gateway" } }));
  model.play(bySeat({ lens: finding("REGRESSED", { file: "mean.js", cites: "PR#123" }) }));

  for (const env of [{ PATH: onlyGit }, { ...github.env, GH_TOKEN: "" }, github.env]) {
    const notes = expect.arrayContaining([expect.stringContaining("GitHub are unavailable")]);
    expect(await report(repo, [], env)).toMatchObject({ verdict: "BLOCK", rule: 1, notes });
  }
  expect(lensPrompt()).toContain("Review comments are unavailable.");
});

test("a comment on a pull request starts a review of its head", async () => {
  const pullRequest = new FakePullRequest(createRepository({ "a.ts": "one\n" }));
  pullRequest.push("Edit", { "a.ts": "one\ntwo\n" });
  await using github = await hostOnGitHub(pullRequest);
  const job = github.trigger();
  writeFileSync(job.env.GITHUB_EVENT_PATH, '{"issue":{"number":7,"pull_request":{}}}');
  const checkout = job.checkOut();
  checkout.git("checkout", "--quiet", "main");

  const env = { ...job.env, GITHUB_BASE_REF: "", GITHUB_EVENT_NAME: "issue_comment" };
  expect((await report(checkout, [], env)).head.commit).toBe(pullRequest.head);
});
