import { HARNESS_NAMES, isHarnessName } from "@pugi/harness/names";
import type { Host } from "@pugi/host/contract/host";
import type { Runner } from "@pugi/host/contract/runner";
import { UsageError } from "@pugi/toolkit/errors";

/** The runner of the agent that the user is in. A shell has none. */
export function ownRunnerName({ runner, session }: Host): string | undefined {
  return runner?.name ?? session?.harness;
}

/** The agent's own first. A host's runner stands in for the harness of its name, as it starts no process. */
export function runnerNames(host: Host): string[] {
  return [...new Set([ownRunnerName(host) ?? [], HARNESS_NAMES].flat())];
}

/** A host may be unable to lend its MCP tools, while its harness can. */
export async function findRunner(name: string, host: Host, withExtras = false): Promise<Runner> {
  const own = host.runner?.name === name ? host.runner : undefined;
  if (own && (own.extraTools || !withExtras || !isHarnessName(name))) return own;
  if (isHarnessName(name)) return (await import("@pugi/harness/harness")).harness(name);
  throw new UsageError(
    `There is no harness "${name}" here.`,
    `Use ${runnerNames(host).join(", ")}.`,
  );
}
