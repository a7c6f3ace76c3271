import type { Host } from "../contract/host.ts";

/** Our OpenCode adapter sets this for the agent's shell, as the other hosts set their own. */
export const SESSION_VARIABLE = "PUGI_SESSION_ID";

/** The session of the agent whose shell started this process. */
export function callingSession(): Host["session"] {
  const { env } = process;
  const sessions = [
    { id: env[SESSION_VARIABLE] },
    { id: env.CODEX_THREAD_ID, harness: "codex" },
    { id: env.CLAUDE_CODE_SESSION_ID, harness: "claude" },
  ];
  const [first, second] = sessions.filter(({ id }) => id);
  if (!first?.id) return undefined;
  // Where one agent was started from another, the variables do not say which is the inner one.
  return { id: first.id, harness: second ? undefined : first.harness };
}
