// Preloaded into Windows' Node. No Git for Windows can be installed from our registries, so an empty
// `git.exe` on PATH stands for Linux's git, which `server.ts` runs. Any other program starts as usual.

import childProcess, { ChildProcess, type SpawnSyncOptions } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import net, { type TcpNetConnectOpts } from "node:net";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { MessageChannel, receiveMessageOnPort, Worker, workerData } from "node:worker_threads";
import { type Call, receive, send } from "./protocol.ts";

interface Outcome {
  status: number | null;
  stdout: Uint8Array;
  stderr: Uint8Array;
}
interface SpawnRequest {
  file: string;
  args: string[];
  cwd?: string;
  envPairs: string[];
}

/** In the URL, the address survives a test that clears its environment. */
const [port, token] = new URL(import.meta.url).search.slice(1).split(":");

/** `undefined` unless the program is a stand-in. */
function toCall(file: string, args: string[], cwd = ".", env = process.env): Call | undefined {
  const program = basename(file, ".exe");
  const path = Object.entries(env).find(([name]) => name.toUpperCase() === "PATH")?.[1] ?? "";
  const folders = isAbsolute(file) ? [dirname(file)] : [cwd, ...path.split(delimiter)];
  const places = folders.map((folder) => join(folder, `${program}.exe`));
  const found = places.find((place) => existsSync(place));
  if (!found || statSync(found).size > 0 || !existsSync(cwd)) return undefined;
  return { program, args, cwd: resolve(cwd), env: { ...env } as Call["env"] };
}

function start(call: Call, child: ChildProcess): ChildProcess {
  const socket = net.createConnection({ host: "127.0.0.1", port: Number(port), noDelay: true });
  const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
  const output = { stdout, stderr };
  let status: number | null = null;
  send(socket, { type: "start", token, call });
  stdin.on("data", (data: Buffer) =>
    send(socket, { type: "stdin", data: data.toString("base64") }),
  );
  stdin.on("end", () => send(socket, { type: "end" }));
  receive(socket, (message) => {
    if (message.type === "stdout" || message.type === "stderr") {
      output[message.type].write(message.data, "base64");
    } else if (message.type === "exit") {
      ({ status } = message);
      socket.destroy();
    }
  });
  socket.on("close", () => {
    Object.assign(child, { exitCode: status }).emit("exit", status, null);
    const drained = [stdout, stderr].map((stream) => finished(stream.end()));
    // As Node does for a real child, output that nobody reads is dropped.
    for (const stream of [stdout, stderr]) stream.resume();
    void Promise.allSettled(drained).then(() => child.emit("close", status, null));
  });
  const kill = () => Boolean(socket.destroy());
  return Object.assign(child, { stdin, ...output, stdio: [stdin, stdout, stderr], kill });
}

/** A thread that waits can do no I/O, so a worker makes the call for it. */
function startSyncCaller(): (call: Call, input: unknown) => Outcome {
  const { port1, port2 } = new MessageChannel();
  const isDone = new Int32Array(new SharedArrayBuffer(4));
  const options = { workerData: { calls: port2, isDone }, transferList: [port2] };
  new Worker(`import(${JSON.stringify(import.meta.url)})`, { ...options, eval: true }).unref();
  return (call, input) => {
    Atomics.store(isDone, 0, 0);
    port1.postMessage({ call, input });
    Atomics.wait(isDone, 0, 0);
    return receiveMessageOnPort(port1)?.message as Outcome;
  };
}

function serveSyncCalls({ calls, isDone }: { calls: MessageChannel["port2"]; isDone: Int32Array }) {
  async function answer({ call, input }: { call: Call; input: unknown }): Promise<void> {
    const child = start(call, new ChildProcess()) as childProcess.ChildProcessWithoutNullStreams;
    child.stdin.end(input);
    const [stdout, stderr] = await Promise.all([buffer(child.stdout), buffer(child.stderr)]);
    calls.postMessage({ status: child.exitCode, stdout, stderr });
    Atomics.store(isDone, 0, 1);
    Atomics.notify(isDone, 0);
  }
  calls.on("message", (message: Parameters<typeof answer>[0]) => void answer(message));
}

function patchChildProcess(): void {
  const prototype = ChildProcess.prototype as unknown as { spawn: (request: SpawnRequest) => void };
  const { spawn } = prototype;
  prototype.spawn = function (this: ChildProcess, request) {
    const pairs = request.envPairs.map((pair) => pair.split(/=(.*)/s, 2) as [string, string]);
    const call = toCall(
      request.file,
      request.args.slice(1),
      request.cwd,
      Object.fromEntries(pairs),
    );
    if (call) start(call, this);
    else spawn.call(this, request);
  };

  const original = { ...childProcess };
  let callSync: ReturnType<typeof startSyncCaller> | undefined;
  function runSync(file: string, args: string[], options: SpawnSyncOptions = {}) {
    const call = toCall(file, args, options.cwd?.toString(), options.env);
    if (!call) return undefined;
    const { status, stdout, stderr } = (callSync ??= startSyncCaller())(call, options.input);
    const decode = (bytes: Uint8Array) =>
      options.encoding === "utf8" ? Buffer.from(bytes).toString() : Buffer.from(bytes);
    return { status, stdout: decode(stdout), stderr: decode(stderr) };
  }
  Object.assign(childProcess, {
    spawnSync: (...words: Parameters<typeof runSync>) =>
      runSync(...words) ?? original.spawnSync(...words),
    execFileSync(...words: Parameters<typeof runSync>) {
      const result = runSync(...words);
      if (!result) return original.execFileSync(...words);
      if (result.status === 0) return result.stdout;
      throw new Error(
        `Command failed: ${words[0]} ${words[1].join(" ")}\n${String(result.stderr)}`,
      );
    },
  });
  syncBuiltinESMExports();
}

if ((workerData as { calls?: unknown } | null)?.calls) serveSyncCalls(workerData as never);
else patchChildProcess();

// Wine 8 lacks the keep-alive option of Windows' sockets, which `fetch` asks for.
Object.assign(net, {
  connect: (options: TcpNetConnectOpts) => net.createConnection({ ...options, keepAlive: false }),
});
Object.assign(net.Socket.prototype, { setKeepAlive() {} });
