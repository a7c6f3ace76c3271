import { execFileSync } from "node:child_process";
import { scratchFolder } from "@pugi/testkit/scratch";
import { afterEach, expect, test, vi } from "vitest";
import { gitEnvironment } from "../src/git-environment.ts";

afterEach(() => vi.unstubAllEnvs());

test.each([
  {
    GIT_CONFIG_COUNT: "2",
    GIT_CONFIG_KEY_0: "diff.noprefix",
    GIT_CONFIG_VALUE_0: "true",
    GIT_CONFIG_KEY_1: "safe.directory",
    GIT_CONFIG_VALUE_1: "/it's here",
  },
  { GIT_CONFIG_PARAMETERS: String.raw`'diff.noprefix'='true' 'safe.directory'='/it'\''s here'` },
])("git gets the trusted folders of the environment, and no other setting: %#", (variables) => {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const args = ["config", "--get-regexp", "^(safe|diff)"];
  const options = { cwd: scratchFolder(), env: gitEnvironment(), encoding: "utf8" };
  expect(execFileSync("git", args, options)).toBe("safe.directory /it's here\n");
});
