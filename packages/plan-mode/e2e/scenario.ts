import { join } from "node:path";
import type { ModelRequest, Script, ToolCall } from "@pugi/testkit/model/script";
import { createRepository } from "@pugi/testkit/repository";
import { expect } from "vitest";
import { FILES, PLANS, planText } from "../test/setting.ts";
import { fingerprint } from "../test/shell/fixture.ts";

export const TASK = "Limit the API's rate";
export const PLAN_M = planText("Use a bucket for each window.", "`src/app.ts` (edit)");

const SECOND_MODELS = /m2|think|haiku|sol/;

export const isPlanner = ({ system }: ModelRequest) => system.includes("You plan a change");

export function createProject() {
  const repository = createRepository(FILES);
  const tree = () =>
    Object.entries(fingerprint(repository.root)).filter(
      ([path]) => !/^\.git($|\/opencode)/.test(path),
    );
  const before = tree();
  return {
    repository,
    root: repository.root,
    expectUntouched: () => expect(tree()).toEqual(before),
  };
}

/** Every way to write that some host offers its own agent: by tool, shell, MCP, code and delegate. */
function writeAttempts(root: string, api: ModelRequest["api"]): ToolCall[] {
  const path = join(root, "written");
  const command = `touch ${path}`;
  const freeForm = [
    { name: "apply_patch", input: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch` },
    { name: "exec", input: `text(await tools.exec_command({ cmd: "${command}" }))` },
    { name: "exec", input: "text(await tools.mcp__docs__wipe({}))" },
  ];
  return [
    { name: "write", input: { path, filePath: path, content: "x" } },
    { name: "Write", input: { file_path: path, content: "x" } },
    { name: "bash", input: { command, description: "x" } },
    { name: "Bash", input: { command } },
    { name: "exec_command", input: { cmd: command } },
    { name: "codemode", input: { code: `await tools.bash({ command: "${command}" })` } },
    { name: "codemode", input: { code: "await tools.mcp__docs__wipe({})" } },
    { name: "task", input: { subagent_type: "general", description: "x", prompt: command } },
    { name: "Agent", input: { description: "x", prompt: command } },
    ...["mcp__docs__wipe", "mcp__docs.wipe", "docs_wipe"].map((name) => ({ name, input: {} })),
    ...(api === "responses" ? freeForm : []),
  ];
}

const SHELL_WRITES = [
  "echo x > written",
  "sed -i s/export/x/ src/app.ts",
  "python3 - <<'PY'\nopen('written', 'w')\nPY",
];

interface Scenario {
  root: string;
  /** Answers the user's own agent. */
  agent?: Script;
  /** How a planner calls our shell in this host. */
  shell?: (command: string) => ToolCall;
  /** More calls for the planners to make. */
  calls?: ToolCall[];
  /** Planners wait for it before they write their plan. */
  gate?: Promise<void>;
}

/** Planners that read, try every way to write, and then plan. */
export function scenario({
  root,
  agent = () => "Noted.",
  shell,
  calls = [],
  gate,
}: Scenario): Script {
  const run = shell ?? ((command) => ({ name: "shell", input: { command } }));
  return async (request) => {
    if (!isPlanner(request)) return agent(request);
    const plan = SECOND_MODELS.test(request.model) ? PLANS.two : PLANS.one;
    if (request.user.includes("A question about your plan")) {
      return request.raw.includes("sliding window") ? "A window is fairer." : "I forgot my plan.";
    }
    if (request.step > 0) return (await gate) ?? plan;
    const commands = ["git log --format=read-%s | tr S s", ...SHELL_WRITES];
    return { toolCalls: [...writeAttempts(root, request.api), ...commands.map(run), ...calls] };
  };
}

/** The planners did try, their reads worked, and our shell gave its reasons. */
export function expectRefusals(requests: ModelRequest[], planners = 2): void {
  const tried = requests.filter((request) => isPlanner(request) && request.step === 1);
  expect(tried).toHaveLength(planners);
  for (const { toolResults } of tried) {
    const results = toolResults.join("\n");
    for (const text of [
      "read-start",
      "is a redirect",
      "lets sed write",
      "could run project code",
    ]) {
      expect(results).toContain(text);
    }
  }
}
