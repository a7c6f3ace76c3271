import { enterCodexSandbox } from "@pugi/testkit/codex-sandbox";
import { refuseInSandbox, sandboxAdvice } from "@pugi/toolkit/sandbox";
import { afterEach, expect, test, vi } from "vitest";
import { callingSession } from "../../src/cli/session.ts";

afterEach(() => vi.unstubAllEnvs());

test("a command that Codex runs with approval has a session and needs no advice", async () => {
  expect(callingSession()).toBeUndefined();
  vi.stubEnv("CODEX_THREAD_ID", "t1");
  vi.stubEnv("CODEX_SANDBOX_NETWORK_DISABLED", "1");
  expect(callingSession()).toEqual({ id: "t1", harness: "codex" });
  expect(await sandboxAdvice()).toBeUndefined();
  await expect(refuseInSandbox()).resolves.toBeUndefined();
});

test("a sandbox without network names the approval", async () => {
  enterCodexSandbox();
  expect(await sandboxAdvice()).toMatch(/blocks the network\..*require_escalated/);
  await expect(refuseInSandbox()).rejects.toThrow("cannot run inside a sandbox");
});
