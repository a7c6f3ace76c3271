import { testHost } from "@pugi/testkit/command";
import { UserError } from "@pugi/toolkit/errors";
import { expect, test, vi } from "vitest";
import { answerHook, projectFolder } from "../../src/claude-codex/hook.ts";

function answer(hooks, event) {
  const whole = { session_id: "s1", cwd: "/", ...event };
  return answerHook({ name: "sample", slashCommands: [], hooks }, whole, testHost({ cwd: "/" }));
}

test.each(["prompt_id", "turn_id"])("a prompt is named by %s, and gains context", async (key) => {
  const beforePrompt = async ({ id, text }, { session }) => ({
    context: `${session.id} ${id} ${text}`,
  });
  const event = { hook_event_name: "UserPromptSubmit", [key]: "p1", prompt: "hi" };
  expect(await answer({ beforePrompt }, event)).toEqual({
    hookSpecificOutput: { hookEventName: "UserPromptSubmit", additionalContext: "s1 p1 hi" },
  });
});

test("a refusal denies the call, and silence grants nothing", async () => {
  const beforeTool = async ({ editsFiles }) => (editsFiles ? { deny: "Held." } : undefined);
  const call = (name) => answer({ beforeTool }, { hook_event_name: "PreToolUse", tool_name: name });
  expect(await call("Bash")).toEqual({});
  expect(await call("apply_patch")).toMatchObject({
    hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: "Held." },
  });
});

test("a follow-up keeps the agent going", async () => {
  const afterReply = async () => ({ followUp: "More." });
  expect(await answer({ afterReply }, { hook_event_name: "Stop", prompt_id: "p1" })).toEqual({
    decision: "block",
    reason: "More.",
  });
});

test("compacting does not start the session again", async () => {
  const sessionStart = vi.fn(async () => {});
  await answer({ sessionStart }, { hook_event_name: "SessionStart", source: "compact" });
  await answer({ sessionStart }, { hook_event_name: "SessionStart", source: "resume" });
  expect(sessionStart).toHaveBeenCalledOnce();
});

test("notes and a failure reach the user as text, and block nothing", async () => {
  async function beforePrompt(_, host) {
    host.note("Left out \x1b[2Jbig.bin.");
    throw new UserError("The disk is full.", "Free some space.");
  }
  expect(await answer({ beforePrompt }, { hook_event_name: "UserPromptSubmit" })).toEqual({
    systemMessage: "Left out ␛[2Jbig.bin.\nsample: The disk is full. Free some space.",
  });
});

test.each([
  ["/app/vendor/lib", "/app", "/app"],
  ["/app/.claude/worktrees/side", "/app", "/app/.claude/worktrees/side"],
  ["/other", "/app", "/other"],
  ["/app/src", undefined, "/app/src"],
])("an event in %s of the project %s belongs to %s", (cwd, project, folder) => {
  expect(projectFolder(cwd, project)).toBe(folder);
});
