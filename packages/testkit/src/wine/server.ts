import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { SYSTEM_PATH } from "../environment.ts";
import { toLinux } from "./paths.ts";
import { type Call, receive, send } from "./protocol.ts";

const PRINTS_PATHS = /\b(rev-parse|worktree list)\b/;
const ABSOLUTE_PATH = /(?<=^|[\n\0]|worktree )\//g;

/** Runs Linux programs for `client.ts`, and translates paths on the way in and out. */
export async function startProgramServer(): Promise<{ address: string; close: () => void }> {
  const token = randomUUID();
  const server = createServer({ noDelay: true }, (socket) => {
    let child: ChildProcessWithoutNullStreams | undefined;
    receive(socket, (message) => {
      if (message.type === "start" && message.token === token) child = run(message.call, socket);
      if (message.type === "stdin") child?.stdin.write(message.data, "base64");
      if (message.type === "end") child?.stdin.end();
    });
    socket.on("close", () => child?.kill());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { address: `${port}:${token}`, close: () => server.close() };
}

function run({ program, args, cwd, env }: Call, socket: Socket): ChildProcessWithoutNullStreams {
  const variables = Object.entries(env).map(([name, value]) => [name, toLinux(value)] as const);
  const child = spawn(program, args.map(toLinux), {
    cwd: toLinux(cwd),
    env: { ...Object.fromEntries(variables), PATH: SYSTEM_PATH },
  });
  const printsPaths = PRINTS_PATHS.test(args.join(" "));
  for (const type of ["stdout", "stderr"] as const) {
    child[type].on("data", (bytes: Buffer) => {
      // Git for Windows prints a drive letter and forward slashes.
      const output = printsPaths ? Buffer.from(String(bytes).replace(ABSOLUTE_PATH, "Z:/")) : bytes;
      send(socket, { type, data: output.toString("base64") });
    });
  }
  // The exit status tells of both.
  child.on("error", () => {});
  child.stdin.on("error", () => {});
  return child.on("close", (status) => send(socket, { type: "exit", status }));
}
