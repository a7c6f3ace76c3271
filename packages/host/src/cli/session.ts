/** Our OpenCode adapter sets this for the agent's shell, as the other hosts set their own. */
export const SESSION_VARIABLE = "PUGI_SESSION_ID";

/** The session of the agent whose shell started this process. */
export function callingSession(): { id: string } | undefined {
  const { env } = process;
  const id = env[SESSION_VARIABLE] || env.CODEX_THREAD_ID || env.CLAUDE_CODE_SESSION_ID;
  return id ? { id } : undefined;
}
