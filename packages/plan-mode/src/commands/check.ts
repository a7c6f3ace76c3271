import { realpath } from "node:fs/promises";
import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UsageError, UserError } from "@pugi/toolkit/errors";
import { printable } from "@pugi/toolkit/text/printable";
import { openProject } from "../config/project.ts";
import { hasShell } from "../planners/tool-selection.ts";
import { checkScript } from "../shell/check.ts";
import { openPolicy } from "../shell/policy/rule.ts";

export async function check({ operands }: Args<{}>, host: Host): Promise<Outcome> {
  const [command, extra] = operands;
  if (!command?.trim() || extra !== undefined) {
    throw new UsageError("check takes one command.", 'Quote it: plan-mode check "git log -5".');
  }
  if (!hasShell()) {
    const next = "They read and search the repository with their other tools.";
    throw new UserError("Planners have no shell tool on Windows.", next);
  }
  const { root, grants } = await openProject(host);
  const policy = await openPolicy(root, grants, host.signal);
  const decision = checkScript(command, policy, await realpath(host.cwd));

  if (!decision.allowed) {
    const text = printable(`Refused: ${decision.reason} ${decision.instead}`);
    return { status: "blocked", text, data: decision };
  }
  const reason =
    decision.grants.length > 0
      ? `Your grants widen the policy for it (${decision.grants.join("; ")}).`
      : "Every command in it only reads.";
  const data = { allowed: true, reason, grants: decision.grants };
  return { status: "ok", text: printable(`Allowed: ${reason}`), data };
}
