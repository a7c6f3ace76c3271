import { realpath } from "node:fs/promises";
import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UsageError } from "@pugi/host/errors";
import { printable } from "@pugi/host/text/printable";
import { openRepository } from "../helpers/git/repository.ts";
import type { Decision } from "../shell/check.ts";
import type { Grant } from "../shell/grants.ts";

export async function check({ operands }: Args<{}>, host: Host): Promise<Outcome> {
  const [command, extra] = operands;
  if (!command?.trim() || extra !== undefined) {
    throw new UsageError("check takes one command.", 'Quote it: plan-mode check "git log -5".');
  }
  const decision = await decide(command, host);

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

async function decide(command: string, host: Host): Promise<Decision> {
  // The rules load while git looks for the repository.
  const [repository, cwd, { checkScript }, { withPolicy }] = await Promise.all([
    openRepository(host.cwd, host.signal),
    realpath(host.cwd),
    import("../shell/check.ts"),
    import("../shell/policy.ts"),
  ]);
  const decideWith = (grants: Grant[]) =>
    withPolicy({ root: repository.root, grants }, host.signal, (policy) =>
      checkScript(command, policy, cwd),
    );

  // Grants only widen, so the options are read only for a command that the table refuses.
  const byTable = await decideWith([]);
  if (byTable.allowed) return byTable;
  const { grants } = await (await import("../project.ts")).projectIn(repository, host);
  return grants.length > 0 ? decideWith(grants) : byTable;
}
