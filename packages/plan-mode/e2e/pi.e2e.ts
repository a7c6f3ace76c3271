import { existsSync } from "node:fs";
import { join } from "node:path";
import { submit } from "@pugi/testkit/hosts/setup";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import type { Terminal } from "@pugi/testkit/terminal";
import { afterAll, expect, test } from "vitest";
import { addUserServer, loggingServer } from "../../harness/e2e/setup.ts";
import { createProject, expectRefusals, isPlanner, PLAN_M, scenario, TASK } from "./scenario.ts";

const model = await startModelServer();
afterAll(() => model.close());

async function choose(terminal: Terminal, title: string, label: string) {
  await terminal.waitFor(title);
  await terminal.type(label);
  await terminal.waitFor(`› ${label}`);
  await terminal.press("Enter");
}

test("two planners, hide and reopen, a question, plan M, export, then Keep and Fresh", async () => {
  const { root, repository, expectUntouched } = createProject();
  const pi = await installPi({ modelUrl: model.url, plugins: ["plan-mode"] });
  const hooked = scratchFolder("hooked");
  writeFiles(pi.env.PUGI_HOME, {
    "plan-mode.json": JSON.stringify({ completionHooks: [`cp -t ${hooked}`] }),
  });
  const write = pi.writeCall(repository.path("made.ts"), "export {};\n");
  const merging = steps(
    {
      toolCalls: [
        { name: "plan_read", input: {} },
        { name: "plan_ask", input: { planner: "B", question: "Fairer?" } },
        write,
      ],
    },
    { toolCalls: [{ name: "plan_save", input: { markdown: PLAN_M } }] },
    "Plan M is saved.",
  );
  const implementing = steps({ toolCalls: [write] }, (request) => `Built on ${request.model}.`);
  const gate = Promise.withResolvers<void>();
  model.play(
    scenario({
      root,
      gate: gate.promise,
      agent: (request) =>
        (request.user.includes("Planning is over") ? implementing : merging)(request),
    }),
  );
  const agentRequests = () => model.requests.filter((request) => !isPlanner(request));
  await using terminal = await pi.openTui(root, { width: 120, height: 44 });

  await submit(terminal, `/plan ${TASK}`);
  await terminal.waitFor(/A model +pi:mock\/m1/);
  await terminal.press("Right");
  await terminal.waitFor(/B model +pi:mock\/m2/);
  await terminal.press("Enter");
  await terminal.waitFor(/\[x\] shell[^]*bubblewrap/);
  await terminal.press("Enter");
  await terminal.waitFor(/planning │ B .*planning[^]*shell git log.*│ · shell git log/);

  await terminal.press("Escape");
  await choose(terminal, "Leave the plans?", "Hide");
  await terminal.waitFor("Plan: A planning, B planning · edits held");
  gate.resolve();
  await terminal.waitFor(/Only B: src\/routes.ts[^]*Plan: A ready, B ready/);
  expectRefusals(model.requests);

  await submit(terminal, "/plan");
  await terminal.waitFor(/token bucket.*│.*sliding window/);
  await terminal.press("a");
  await choose(terminal, "Go ahead?", "Ask B");
  await terminal.type("Why a window?");
  await terminal.press("Enter");
  await terminal.waitFor("A window is fairer.");

  await terminal.press("m", "Enter");
  await terminal.waitFor("Plan M is saved.");
  expect(agentRequests()[1].toolResults).toEqual([
    expect.stringMatching(/token bucket[^]*sliding window/),
    "A window is fairer.",
    expect.stringContaining("Plan mode is on"),
  ]);
  expectUntouched();

  await submit(terminal, "/plan");
  await terminal.waitFor(/M {2}your agent[^]*a bucket for each window/);
  await terminal.press("e", "Enter");
  await terminal.waitFor("Exported plan M");
  expect(repository.read("plan-limit-the-api-s-rate.md")).toContain("a bucket for each window");
  expect(existsSync(join(hooked, "plan-limit-the-api-s-rate.md"))).toBe(true);

  await terminal.press("i", "Enter");
  await choose(terminal, "Implement plan M with", "mock/m2");
  await choose(terminal, "which context?", "Keep");
  await terminal.waitFor("Built on m2.");
  expect(agentRequests().at(-1)?.raw).toContain("Plan M is saved.");
  expect(existsSync(repository.path("made.ts"))).toBe(true);

  await submit(terminal, "/plan-implement A");
  await choose(terminal, "Implement plan A with", "mock/think");
  await choose(terminal, "Effort", "high");
  await choose(terminal, "which context?", "Fresh");
  await terminal.waitFor("Built on think.");
  const fresh = agentRequests().at(-1);
  expect(fresh).toMatchObject({ effort: "high", user: expect.stringContaining("token bucket") });
  expect(fresh?.raw).not.toContain("Plan M is saved.");
});

test("a planner that is given one MCP tool reaches no other, and quitting ends it", async () => {
  const { root, expectUntouched } = createProject();
  const pi = await installPi({ modelUrl: model.url, plugins: ["plan-mode"] });
  const server = loggingServer();
  addUserServer("pi", pi.env, server.entry);
  const env = { PATH: `${join(pi.program, "..")}:${pi.env.PATH}` };
  const calls = [{ name: "mcp__docs__lookup", input: {} }];
  model.play(scenario({ root, calls, gate: new Promise(() => {}) }));
  await using terminal = await pi.openTui(root, { env });

  await submit(terminal, `/plan --planner pi --tool mcp__docs__lookup ${TASK}`);
  await terminal.waitFor("Policy widened by: tool mcp__docs__lookup");
  await expect.poll(() => model.requests, { timeout: 60_000 }).toHaveLength(2);
  expectRefusals(model.requests, 1);
  expect(server.log()).toContain("lookup");
  expect(server.log()).not.toContain("wipe");
  expectUntouched();

  await terminal.press("Escape");
  await choose(terminal, "Leave the plans?", "Hide");
  await terminal.waitFor("Plan: A planning");
  await submit(terminal, "/quit");
  await model.requests[1].closed;
});
