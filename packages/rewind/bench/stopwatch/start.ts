// Pi calls its extensions in order, so this one and stop.ts time whichever is loaded between them.
export interface Pi {
  on(event: string, handler: () => void): void;
  registerCommand(name: string, command: { handler(): Promise<void> }): void;
  appendEntry(type: string, data: object): void;
}

export const EVENTS = ["message_end", "context", "tool_call", "agent_settled"];
export const MARK = "stopwatch";

export default function start(pi: Pi): void {
  for (const event of EVENTS) pi.on(event, () => void performance.mark(MARK));
}
