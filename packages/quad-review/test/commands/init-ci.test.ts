import { readFileSync } from "node:fs";
import { join } from "node:path";
import { WORKSPACE } from "@pugi/testkit/pack";
import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { run, setEnv } from "../scene.ts";

const WORKFLOW = ".github/workflows/quad-review.yml";
const INIT = ["init", "--ci", "--source", "OWNER/pugi-plugins@COMMIT"];
const NO_KEYS = { ANTHROPIC_API_KEY: "", GEMINI_API_KEY: "", PUGI_API_KEY: "" };
const NO_ADDRESSES = { ANTHROPIC_BASE_URL: "", GOOGLE_GEMINI_BASE_URL: "" };

test.each([
  ["https://github.com/acme/shop", WORKFLOW],
  ["https://gitlab.com/acme/shop", ".gitlab/quad-review.yml"],
])("for the default seats and %s, it writes what the manual shows", async (origin, path) => {
  setEnv(NO_ADDRESSES);
  const repo = createRepository();
  repo.git("remote", "add", "origin", origin);
  const { exitCode, text } = await run(repo, INIT);

  expect([exitCode, text]).toEqual([0, expect.stringContaining("GEMINI_API_KEY")]);
  expect(readFileSync(join(WORKSPACE, "docs/ci.md"), "utf8")).toContain(repo.read(path));
});

test("with one key, every seat is on it, and no value of a key is written", async () => {
  setEnv({ ...NO_KEYS, ...NO_ADDRESSES, ANTHROPIC_API_KEY: "the-key-itself" });
  const repo = createRepository();
  await run(repo, INIT);
  const workflow = repo.read(WORKFLOW);

  expect(workflow.match(/(?:secrets|vars)\.\w+/g)).toEqual(["secrets.ANTHROPIC_API_KEY"]);
  expect(workflow.match(/--model \w+=anthropic:/g)).toHaveLength(4);
  expect(workflow).not.toContain("the-key-itself");
});

test("a chosen API model stays though its key is only in CI, and a login is replaced", async () => {
  setEnv({ ...NO_KEYS, ...NO_ADDRESSES, GEMINI_API_KEY: "dummy" });
  const repo = createRepository();
  const models = { claude: "openai:gpt-6-luna", gemini: "codex:default" };
  await run(repo, INIT, { models, reviewers: ["claude", "gemini"] });

  expect(repo.read(WORKFLOW).match(/--.*|secrets\.\w+/g)).toEqual([
    "secrets.GEMINI_API_KEY",
    "secrets.OPENAI_API_KEY",
    "--reviewers gemini,claude",
    "--model gemini=google:gemini-pro-latest",
    "--model claude=openai:gpt-6-luna",
  ]);
});

test("a workflow that differs is replaced only with --yes", async () => {
  const repo = createRepository({ [WORKFLOW]: "mine\n" });
  expect([(await run(repo, INIT)).exitCode, repo.read(WORKFLOW)]).toEqual([1, "mine\n"]);
  await run(repo, [...INIT, "--yes"]);
  expect(repo.read(WORKFLOW)).toContain("uses: OWNER/pugi-plugins@COMMIT");
});

test.each([
  [INIT, {}, NO_KEYS, "No API key"],
  [["init", "--ci", "--source", "pugi-plugins"], {}, {}, "REPOSITORY@REF"],
  [INIT, { models: { claude: "gateway:a ${{ b }}" } }, {}, "cannot go into a workflow"],
])("%j with %j is refused", async (words, options, env, why) => {
  setEnv(env);
  const repo = createRepository();
  expect(await run(repo, words, options)).toMatchObject({ text: expect.stringContaining(why) });
  expect(repo.git("status", "--short")).toBe("");
});
