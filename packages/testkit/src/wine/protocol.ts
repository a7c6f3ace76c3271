// One connection is one run of a program, and each message is a line of JSON.

import type { Socket } from "node:net";
import { createInterface } from "node:readline";

export interface Call {
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

/** Data is in base64. Wine loses what follows a half-close, so the end of input is a message too. */
export type Message =
  | { type: "start"; token?: string; call: Call }
  | { type: "stdin" | "stdout" | "stderr"; data: string }
  | { type: "end" }
  | { type: "exit"; status: number | null };

export function send(socket: Socket, message: Message): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

export function receive(socket: Socket, handle: (message: Message) => void): void {
  createInterface(socket)
    .on("line", (line) => handle(JSON.parse(line) as Message))
    // A killed program drops its connection, which both sides learn from "close".
    .on("error", () => {});
  socket.on("error", () => {});
}
