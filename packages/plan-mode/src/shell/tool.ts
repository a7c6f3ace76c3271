import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { explain, UserError } from "@pugi/toolkit/errors";
import { withCommas } from "@pugi/toolkit/text/format";
import { type Tool, tool } from "@pugi/toolkit/tool";
import * as z from "zod";
import { checkScript } from "./check.ts";
import { runShell } from "./interpreter/interpret.ts";
import { shellEnvironment } from "./policy/environment.ts";
import type { Grant } from "./policy/grants.ts";
import { newScope, openPolicy, type Policy } from "./policy/rule.ts";
import type { Sandbox } from "./policy/sandbox.ts";
import { collector } from "./run/streams.ts";
import { Refusal } from "./syntax/refusal.ts";
import type { Node } from "./syntax/tree.ts";

export interface ShellSetup {
  root: string;
  grants: Grant[];
  sandbox?: Sandbox;
  timeoutSeconds: number;
}

const MAX_OUTPUT_BYTES = 50_000;

const DESCRIPTION = `Runs a read-only Bash command from the repository's root. Pipes, &&, loops and \
$(...) work, with ls, cat, head, grep, rg, find, sed -n, awk, jq, wc, sort, diff, xargs and git's \
reading commands. Whatever could write, run project code, or read outside the repository or from \
ignored or secret files is refused, with the reason and an alternative. Installed packages can be read.`;

const inputSchema = z.object({ command: z.string().describe("The Bash command") });

/** The planners' shell. */
export function shellTool(setup: ShellSetup): Tool {
  const granted = setup.grants.map(({ text }) => `\`${text}\``).join(", ");
  const description = granted ? `${DESCRIPTION} The user also allows ${granted}.` : DESCRIPTION;
  return tool(description, inputSchema, async ({ command }, { signal }) => {
    const policy = await openPolicy(setup.root, setup.grants, signal);
    const decision = checkScript(command, policy);
    if (!decision.allowed) throw new Error(`Refused: ${decision.reason} ${decision.instead}`);
    return runScript(decision.script, policy, setup, signal);
  });
}

async function runScript(
  script: Node,
  policy: Policy,
  { sandbox, timeoutSeconds }: ShellSetup,
  cancel: AbortSignal,
): Promise<string> {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), "plan-mode-shell-")));
  const limit = new AbortController();
  const stopAt = (reached: string) => () =>
    limit.abort(new UserError(`Stopped after ${reached}.`, "Narrow the command."));
  const output = collector(MAX_OUTPUT_BYTES, stopAt(`${withCommas(MAX_OUTPUT_BYTES)} bytes`));
  const timer = setTimeout(stopAt(`${timeoutSeconds} s`), timeoutSeconds * 1000);
  const { root } = policy;

  try {
    const status = await runShell(script, {
      ...policy,
      scope: newScope(root),
      scratch,
      // Whatever xargs reads is judged word by word when it comes.
      readsNames: true,
      stdout: output.stream,
      stderr: output.stream,
      signal: AbortSignal.any([cancel, limit.signal]),
      environment: { ...shellEnvironment(root), TMPDIR: scratch },
      sandbox,
    });
    limit.signal.throwIfAborted();
    if (status === 0) return output.text() || "[No output]";
    return `${output.text()}[Exit status ${status}]`;
  } catch (error) {
    cancel.throwIfAborted();
    if (error instanceof Refusal) throw new Error(`${output.text()}Refused: ${explain(error)}`);
    return `${output.text()}\n[${explain(error)}]`;
  } finally {
    clearTimeout(timer);
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
