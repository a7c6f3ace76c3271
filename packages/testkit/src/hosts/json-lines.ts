import { execa } from "execa";
import type { Installed } from "./setup.ts";

/** A running host that reads and writes one JSON object to a line. */
export interface JsonLines<Received> {
  /** Sends a message, and passes over what the host says until `isAnswer` accepts a line. */
  ask(message: object, isAnswer: (received: Received) => boolean): Promise<Received>;
  send(message: object): void;
  close(): Promise<void>;
}

export function openJsonLines<Received>(
  { program, env }: Pick<Installed, "program" | "env">,
  cwd: string,
  args: string[],
): JsonLines<Received> {
  const child = execa(program, args, { cwd, env, extendEnv: false, reject: false });
  const lines = child[Symbol.asyncIterator]();
  const send = (message: object) => void child.stdin.write(`${JSON.stringify(message)}\n`);
  return {
    send,
    async ask(message, isAnswer) {
      send(message);
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const received = JSON.parse(line.value) as Received;
        if (isAnswer(received)) return received;
      }
      const { stderr } = await child;
      throw new Error(`${program} ended before it answered ${JSON.stringify(message)}.\n${stderr}`);
    },
    async close() {
      child.stdin.end();
      await lines.return?.();
    },
  };
}
