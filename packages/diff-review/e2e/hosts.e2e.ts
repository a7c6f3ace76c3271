import { installClaude } from "@pugi/testkit/hosts/claude";
import { installCodex } from "@pugi/testkit/hosts/codex";
import { installOpenCode } from "@pugi/testkit/hosts/opencode";
import { submit } from "@pugi/testkit/hosts/setup";
import { startModelServer } from "@pugi/testkit/model/server";
import { openTerminal } from "@pugi/testkit/terminal";
import { afterAll, expect, test } from "vitest";
import {
  agentScript,
  bin,
  commentAndSend,
  createProject,
  expectFeedback,
  expectSecondReview,
  expectWakeUp,
} from "./round-trip.ts";

const model = await startModelServer(() => "");
const setup = { plugins: ["diff-review"], modelUrl: model.url };
afterAll(() => model.close());

test.each([
  ["OpenCode", installOpenCode, "diff_review_reply", "w"],
  ["Claude Code", installClaude, "mcp__diff-review__diff_review_reply", "wq"],
])("the round trip inside %s", async (_, install, tool, command) => {
  const repository = createProject();
  const host = await install(setup);
  model.play(agentScript(repository, host, (input) => ({ name: tool, input })));
  await using terminal = await host.openTui(repository.root);

  await submit(terminal, "Write the cart");
  await terminal.waitFor("Cart written.");
  await submit(terminal, "/diff-review");
  await commentAndSend(terminal, command);
  await terminal.waitFor("Review answered.");
  expectFeedback(model);
  const stayed = command === "w";
  await submit(terminal, stayed ? "/diff-review turn" : "/diff-review");
  await expectSecondReview(terminal, stayed ? "your last prompt" : undefined);
});

test("a comment from a second terminal wakes an idle OpenCode", async () => {
  await expectWakeUp(await installOpenCode(setup), model, submit);
});

test("the round trip beside a sandboxed Codex, from a second terminal", async () => {
  const repository = createProject();
  const codex = await installCodex(setup);
  const openViewer = () =>
    openTerminal([process.execPath, bin], { cwd: repository.root, env: codex.env });
  model.play(
    agentScript(repository, codex, (input) =>
      codex.toolCall("diff-review", "diff_review_reply", input),
    ),
  );

  const sandbox = "workspace-write";
  const { sessionId } = await codex.run(repository.root, "Write the cart", { sandbox });
  await using first = await openViewer();
  await commentAndSend(first);
  expect(await first.exitCode()).toBe(0);

  await codex.run(repository.root, "See my review", { resume: sessionId, sandbox });
  expectFeedback(model);
  await using second = await openViewer();
  await expectSecondReview(second);
});
