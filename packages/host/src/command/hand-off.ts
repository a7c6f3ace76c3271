import type { Host } from "../contract/host.ts";
import type { Outcome } from "../contract/plugin.ts";

/** Asks whether the agent should take on a command's work, in a host that can ask. */
export async function offerHandOff(
  { handOff }: Pick<Outcome, "handOff">,
  host: Host,
): Promise<void> {
  if (!handOff || host.signal.aborted) return;
  const choices = [
    { label: "Yes", value: true },
    { label: "No", value: false },
  ];
  // A session that closes over the question has answered no.
  const accepted = await host.ui?.select(handOff.question, choices).catch(() => false);
  if (accepted) await host.agent?.send(handOff.prompt);
}
