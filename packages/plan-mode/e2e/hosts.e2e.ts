import { existsSync } from "node:fs";
import { installClaude } from "@pugi/testkit/hosts/claude";
import { installCodex } from "@pugi/testkit/hosts/codex";
import { childToolCall, installOpenCode } from "@pugi/testkit/hosts/opencode";
import { submit } from "@pugi/testkit/hosts/setup";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { afterAll, expect, test } from "vitest";
import { loggingServer } from "../../harness/e2e/setup.ts";
import { createProject, expectRefusals, isPlanner, PLAN_M, scenario, TASK } from "./scenario.ts";

const model = await startModelServer();
afterAll(() => model.close());

const setup = { plugins: ["plan-mode"], modelUrl: model.url };
const ASK = { planner: "B", question: "Fairer?" };
const agentRequests = () => model.requests.filter((request) => !isPlanner(request));
const lastResults = () => agentRequests().at(-1)?.toolResults.join("\n");

test("OpenCode: planners are child sessions, and its agent is M", async () => {
  const { root, repository, expectUntouched } = createProject();
  const server = loggingServer();
  const command = [server.entry.command, ...server.entry.args];
  const config = { mcp: { docs: { type: "local", command } }, snapshot: false };
  const opencode = await installOpenCode({ ...setup, config });
  const write = opencode.writeCall(repository.path("made.ts"), "export {};\n");
  const toolCalls = [
    { name: "plan_ask", input: ASK },
    { name: "plan_save", input: { markdown: PLAN_M } },
    write,
  ];
  const agent = (request) =>
    request.user.includes("Planning is over")
      ? steps({ toolCalls: [write] }, `Built on ${request.model}.`)(request)
      : steps({ toolCalls }, "Merged.")(request);
  const shell = (line) => childToolCall("plan-mode", "shell", { command: line });
  model.play(scenario({ root, agent, shell }));
  await using terminal = await opencode.openTui(root, { width: 120, height: 44 });

  await submit(terminal, `/plan --planner opencode --planner opencode:mock/m2 ${TASK}`);
  await terminal.waitFor(/ready │.*ready[^]*token bucket.*│.*sliding window/);
  expectRefusals(model.requests);
  await terminal.press("m", "Enter");
  await expect
    .poll(lastResults, { timeout: 60_000 })
    .toMatch(/fairer[^]*Saved plan M[^]*mode is on/);
  expect(server.log()).not.toContain("wipe");
  expectUntouched();

  await terminal.waitFor("Merged.");
  await submit(terminal, "/plan-implement --model mock/m2 --context fresh");
  await terminal.waitFor("Built on m2.");
  expect(existsSync(repository.path("made.ts"))).toBe(true);
});

test("Claude Code: a command returns the plans, and its agent is M", async () => {
  const { root, repository, expectUntouched } = createProject();
  const claude = await installClaude(setup);
  const write = claude.writeCall(repository.path("made.ts"), "export {};\n");
  const toolCalls = [
    { name: "mcp__plan-mode__plan_ask", input: ASK },
    { name: "mcp__plan-mode__plan_save", input: { markdown: PLAN_M } },
    write,
  ];
  model.play(scenario({ root, agent: steps({ toolCalls }, "Merged.") }));

  const planners = "--planner claude:sonnet --planner claude:haiku";
  const { stdout, sessionId } = await claude.run(root, `/plan-mode ${planners} ${TASK}`);
  expect(stdout).toMatch(/token bucket[^]*sliding window/);
  expectRefusals(model.requests);

  await claude.run(root, "Merge them.", { resume: sessionId });
  expect(agentRequests()[0].raw).toContain("sliding window");
  expect(lastResults()).toMatch(/fairer[^]*Saved plan M[^]*mode is on/);
  expectUntouched();

  await claude.run(root, "/plan-stop", { resume: sessionId });
  model.play(steps({ toolCalls: [write] }, "Built."));
  await claude.run(root, "Build it.", { resume: sessionId });
  expect(existsSync(repository.path("made.ts"))).toBe(true);
});

test("Codex: a skill returns the plans, and its agent is M", async () => {
  const { root, repository } = createProject();
  const codex = await installCodex(setup);
  const write = codex.writeCall(repository.path("made.ts"), "export {};\n");
  const planners = "--planner codex:gpt-5.5 --planner codex:gpt-6-sol";
  const calls = [
    codex.skillCall("plan-mode", `${planners} "${TASK}"`),
    codex.toolCall("plan-mode", "plan_ask", ASK),
    codex.toolCall("plan-mode", "plan_save", { markdown: PLAN_M }),
    write,
    codex.shellCall("git status --porcelain | wc -l | sed s/^/changed:/"),
    codex.skillCall("plan-mode", "implement"),
    write,
  ];
  const agent = steps(...calls.map((call) => ({ toolCalls: [call] })), "Built.");
  model.play(scenario({ root, agent }));

  await codex.run(root, `$plan-mode ${TASK}`);
  expectRefusals(model.requests);
  expect(agentRequests().at(-1)?.toolResults.slice(0, -1)).toEqual([
    expect.stringMatching(/token bucket[^]*sliding window/),
    expect.stringContaining("A window is fairer."),
    expect.stringContaining("Saved plan M."),
    expect.stringContaining("Plan mode is on"),
    expect.stringContaining("changed:0"),
    expect.stringContaining("a bucket for each window"),
  ]);
  expect(existsSync(repository.path("made.ts"))).toBe(true);
});
