import { delimiter } from "node:path";
import { startGitHub } from "@pugi/testkit/github";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { createRepository } from "@pugi/testkit/repository";
import { expect, onTestFinished, test } from "vitest";
import { clientOf, numbered } from "../test/support.ts";
import { startTutor } from "./support/cli.ts";
import { ask, expectSelected, openPage } from "./support/page.ts";
import { PULL_REQUEST, pullRequest } from "./support/pull-request.ts";

const diff = "--- a/a.ts\n+++ b/a.ts\n@@ -20 +20 @@\n-before\n+line 20\n";
const files = { "a.ts": numbered(30), "lib/far.ts": "théirs\n", ".env": "KEY=hunter2\n" };

async function start(script, reply) {
  const github = await startGitHub(pullRequest({ diff, ...script }));
  const model = await startModelServer(reply);
  onTestFinished(() => Promise.all([github.close(), model.close()]));
  const withPi = await harnessEnvironment(model.url, ["pi"]);
  const env = { ...withPi, ...github.env, PATH: withPi.PATH + delimiter + github.env.PATH };
  const { root } = createRepository({ "a.ts": "mine\n", "lib/far.ts": "mine\n" });
  return { ...(await startTutor(root, [PULL_REQUEST], env)), github, model };
}

test("where the clone lacks a pull request's commit, its files are read and cited from GitHub", async () => {
  const toolCalls = ["lib/far.ts", ".env", "lib/../.env", "../../user"].map((path) => {
    return { name: "pugi__read_reviewed_file", input: { path } };
  });
  const answer = "See a.ts:3, a.ts:18-20, a.ts:20 and lib/far.ts:1.";
  const { url, github, model } = await start({ files }, steps({ toolCalls }, answer));
  const page = await openPage(url);
  await ask(page, "Why?");
  for (const [name, ...lines] of [
    ["a.ts:3", "line 3"],
    ["a.ts:18-20", "line 18", "line 19", "line 20"],
    ["lib/far.ts:1", "théirs"],
    ["a.ts:20", "line 20"],
  ]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expectSelected(page, ...lines);
  }

  const results = model.requests.at(-1).toolResults;
  expect(results[0]).toContain("1 théirs");
  expect(results.join()).not.toContain("hunter2");
  expect(github.requests.filter(({ path }) => !/\/(pulls|git)\//.test(path))).toEqual([]);
});

test("when GitHub does not give them, a cited file is the checkout's and says so", async () => {
  const { url } = await start({}, () => "");
  const excerpt = await clientOf(url).call("excerpt", { place: { path: "lib/far.ts" }, margin: 0 });
  expect(excerpt).toMatchObject({ isFromCheckout: true, lines: [{ text: "mine" }] });
});
