// `--comment` outside CI.

import { hostOnGitHub } from "@pugi/testkit/forge/github";
import { hostOnGitLab } from "@pugi/testkit/forge/gitlab";
import { expect, test } from "vitest";
import { cli, shopWith } from "./cli.ts";
import { DOUBLE_CREDIT, threadsOn } from "./shop.ts";

test.each(["newest", "oldest"])("the %s gh finds the branch's pull request", async (gh) => {
  const shop = shopWith(DOUBLE_CREDIT);
  await using github = await hostOnGitHub(shop, { gh });
  const { PATH, GH_CONFIG_DIR, GH_TOKEN } = github.trigger().env;
  shop.repository.git("remote", "add", "origin", "https://github.com/acme/shop.git");

  const env = { PATH, GH_CONFIG_DIR, GH_TOKEN };
  expect(await cli(shop.repository, ["--comment"], env)).toMatchObject({
    exitCode: 1,
    stderr: "",
  });
  expect(threadsOn(shop, "refund.js")[0].comments[0].body).toContain("```suggestion");
});

test("GitLab's token goes to GITLAB_HOST, and follows no redirect", async () => {
  const shop = shopWith(DOUBLE_CREDIT);
  await using other = await hostOnGitLab(shop);
  const location = `${other.trigger().env.CI_API_V4_URL}/user`;
  const outage = {};
  await using gitlab = await hostOnGitLab(shop, { intercept: () => outage.reply });
  const { CI_SERVER_URL, GITLAB_TOKEN } = gitlab.trigger().env;
  shop.repository.git("remote", "add", "origin", `${CI_SERVER_URL}/acme/shop.git`);
  const comment = (env) => cli(shop.repository, ["--comment"], { GITLAB_TOKEN, ...env });

  expect((await comment({})).stdout).toContain("GITLAB_HOST");
  expect(gitlab.requests).toEqual([]);
  await comment({ GITLAB_HOST: CI_SERVER_URL });
  expect(threadsOn(shop, "refund.js")).toHaveLength(1);

  outage.reply = { status: 302, headers: { location }, body: {} };
  expect((await comment({ GITLAB_HOST: CI_SERVER_URL })).stdout).toContain("302");
  expect(other.requests).toEqual([]);
});
