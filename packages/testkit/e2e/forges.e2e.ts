// A fake that took anything would prove nothing about the gate.

import { execa } from "execa";
import { expect, test } from "vitest";
import { cleanEnvironment } from "../src/environment.ts";
import { hostOnGitHub } from "../src/forge/github.ts";
import { hostOnGitLab } from "../src/forge/gitlab.ts";
import { FakePullRequest } from "../src/forge/pull-request.ts";
import { createRepository } from "../src/repository.ts";

const lines = Array.from({ length: 30 }, (_, at) => `line ${at + 1}\n`).join("");
const pullRequest = new FakePullRequest(createRepository({ "a.ts": lines }));
pullRequest.push("Edit", { "a.ts": lines.replace("line 5", "five").replace("line 25", "more") });

test("the fake GitHub refuses what departs from its schemas, and anchors outside its diff", async () => {
  await using github = await hostOnGitHub(pullRequest);
  const env = cleanEnvironment(github.trigger().env);
  async function accepts(path, body) {
    const options = { env, extendEnv: false, input: JSON.stringify(body), reject: false };
    return !(await execa("gh", ["api", path, "--input", "-"], options)).failed;
  }
  const review = (anchor) => {
    const comments = [{ path: "a.ts", body: "Text", side: "RIGHT", ...anchor }];
    return accepts("repos/acme/shop/pulls/7/reviews", { event: "COMMENT", body: "Text", comments });
  };
  const refused = [
    { line: 15 },
    { line: "5" },
    { line: 5, startLine: 4 },
    { line: 5, start_line: 5 },
    { line: 25, start_line: 5 },
    { line: 5, path: "b.ts" },
  ];

  expect(await review({ line: 5, start_line: 4 })).toBe(true);
  expect(await Promise.all(refused.map(review))).not.toContain(true);
  expect(await accepts("graphql", { query: "{viewer{nickname}}" })).toBe(false);
  expect(github.faults).toHaveLength(refused.length + 1);
});

test("the fake GitLab wants both numbers of an unchanged line, and notices a quick action", async () => {
  await using gitlab = await hostOnGitLab(pullRequest);
  const { CI_API_V4_URL, GITLAB_TOKEN } = gitlab.trigger().env;
  const { base, head } = pullRequest;
  async function accepts(numbers, body = "Text") {
    const commits = { base_sha: base, start_sha: base, head_sha: head };
    const position = {
      position_type: "text",
      old_path: "a.ts",
      new_path: "a.ts",
      ...commits,
      ...numbers,
    };
    const response = await fetch(`${CI_API_V4_URL}/projects/42/merge_requests/7/discussions`, {
      method: "POST",
      headers: { "private-token": GITLAB_TOKEN },
      body: JSON.stringify({ body, position }),
    });
    return response.ok;
  }

  expect(await accepts({ old_line: 4, new_line: 4 })).toBe(true);
  expect(await accepts({ new_line: 4 })).toBe(false);
  expect(await accepts({ new_line: 5 }, "Text\n/merge")).toBe(false);
  expect(gitlab.faults).toHaveLength(2);
});
