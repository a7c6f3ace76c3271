import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { configureClaude, DUMMY_KEY } from "../model/homes.ts";
import type { ToolCall } from "../model/script.ts";
import { openTerminal, type Terminal } from "../terminal.ts";
import { waitUntil } from "../wait.ts";
import {
  type HostSetup,
  type Installed,
  installFromMarketplace,
  prepare,
  type Run,
  runHost,
} from "./setup.ts";

/** Its agent may edit files and run commands without asking. */
export async function installClaude(setup: HostSetup): Promise<Claude> {
  const host = await prepare("claude", setup);
  const permissions = { defaultMode: "acceptEdits", allow: ["Bash"] };
  Object.assign(host.env, configureClaude(host.home, setup.modelUrl, { permissions }));
  await installFromMarketplace(host, "install");
  return new Claude(host);
}

/** Answers the open question. It ignores the keys of its first moments, so this keeps pressing. */
export async function chooseFirst(terminal: Terminal): Promise<void> {
  async function isAnswered(): Promise<boolean> {
    await terminal.press("Enter");
    return !(await terminal.text()).includes("enter to select");
  }
  await waitUntil(isAnswered, () => "the question to close");
}

export class Claude {
  readonly program: string;
  readonly env: Record<string, string>;

  constructor({ program, env }: Installed) {
    this.program = program;
    this.env = env;
  }

  /** `claude -p` with a prompt or a slash command. */
  async run(
    cwd: string,
    line: string,
    { resume }: { resume?: string } = {},
  ): Promise<Run & { sessionId: string }> {
    const sessionId = resume ?? crypto.randomUUID();
    const args = ["-p", line, resume ? "--resume" : "--session-id", sessionId];
    return { ...(await runHost(this, cwd, args)), sessionId };
  }

  async openTui(cwd: string, size: { width?: number; height?: number } = {}): Promise<Terminal> {
    this.answerFirstRunQuestions(cwd);
    const terminal = await openTerminal([this.program], {
      cwd,
      env: this.env,
      height: 40,
      ...size,
    });
    await terminal.waitFor("accept edits on");
    return terminal;
  }

  shellCall(command: string): ToolCall {
    return { name: "Bash", input: { command } };
  }

  writeCall(path: string, content: string): ToolCall {
    return { name: "Write", input: { file_path: path, content } };
  }

  answerFirstRunQuestions(cwd: string): void {
    const path = join(this.env.CLAUDE_CONFIG_DIR ?? "", ".claude.json");
    const state = existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) as object) : {};
    const answers = {
      hasCompletedOnboarding: true,
      hasSeenAutoDefaultNudge: true,
      customApiKeyResponses: { approved: [DUMMY_KEY], rejected: [] },
      projects: { [cwd]: { hasTrustDialogAccepted: true } },
    };
    writeFileSync(path, JSON.stringify({ ...state, ...answers }));
  }
}
