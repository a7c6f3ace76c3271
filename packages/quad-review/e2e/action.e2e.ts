import { writeFileSync } from "node:fs";
import { runAction } from "@pugi/testkit/forge/actions-runner";
import { hostOnGitHub } from "@pugi/testkit/forge/github";
import { FakePullRequest } from "@pugi/testkit/forge/pull-request";
import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { bySeat, finding, keysFor } from "../test/replies.ts";
import { model } from "./cli.ts";

const BUILD_TIMEOUT_MS = 300_000;

test(
  "the action builds the gate once, fetches what the checkout lacks, and keeps its caches",
  async () => {
    const pullRequest = new FakePullRequest(createRepository({ "a.ts": "one\n" }));
    pullRequest.push("Edit", { "a.ts": "one\ntwo\n", ".npmrc": "registry=not-an-address\n" });
    pullRequest.advanceBase("Other work", { "b.ts": "b\n" });
    await using github = await hostOnGitHub(pullRequest);
    const job = github.trigger();
    const env = { ...job.env, ...keysFor(model.url) };
    const cache = new Map();
    const summaries = () => pullRequest.threads.filter(({ kind }) => kind === "comment");
    model.play(bySeat({ claude: finding("P0") }));

    const cold = await runAction({ cwd: job.checkOut().root, env, cache });
    expect(cold).toMatchObject({ exitCode: 1, output: expect.stringContaining("BLOCK") });
    expect(summaries()).toHaveLength(1);

    // As actions/checkout leaves it by default under pull_request_target: one commit of main.
    const shallow = () => pullRequest.repository.clone("--depth=1", "--branch=main").root;
    const inputs = { comment: "false", args: "--break-glass --reason 'Ship * $HOME'" };
    model.play(bySeat({}));
    const warm = await runAction({ cwd: shallow(), env, cache, inputs });
    expect(warm).toMatchObject({ exitCode: 0, output: expect.stringContaining("Ship * $HOME") });
    expect(warm.milliseconds).not.toHaveProperty(["Build the gate"]);
    expect(model.requests).toEqual([]);

    writeFileSync(env.GITHUB_EVENT_PATH, '{"issue":{"number":7,"pull_request":{}}}');
    const strategy = { "job-index": 0, "job-total": 2 };
    const inMatrix = await runAction({ cwd: shallow(), env, cache, strategy });
    expect(inMatrix.output).toContain(pullRequest.head.slice(0, 12));
    expect(summaries()).toHaveLength(2);
    expect(github.faults).toEqual([]);
  },
  BUILD_TIMEOUT_MS,
);
