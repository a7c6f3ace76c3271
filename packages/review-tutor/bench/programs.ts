import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { packPlugin } from "@pugi/testkit/pack";
import { installProgram } from "@pugi/testkit/programs";

/** Starts a program on a repository, and resolves when its page can be opened. */
export type Launcher = (cwd: string, env: Record<string, string>) => Promise<Launched>;

export interface Launched {
  url: string;
  stop(): Promise<void>;
}

const TUTOR = `${(await packPlugin("review-tutor")).folder}/dist/bin.js`;
const DIFFPRISM = await installProgram("diffprism");
// Stripped here, so that diffprism's start does not pay for Node's TypeScript support.
const LOOPBACK = stripTypeScriptTypes(
  readFileSync(new URL("loopback.ts", import.meta.url), "utf8"),
);
const ON_LOOPBACK = ["--import", `data:text/javascript,${encodeURIComponent(LOOPBACK)}`];
const POLL_MS = 10;

export const tutor: Launcher = async (cwd, env) => {
  const server = start([TUTOR, "--no-open"], cwd, env);
  const [url] = await server.printed(/http\S+/);
  return { url, stop: server.stop };
};

export const detachedTutor: Launcher = async (cwd, env) => {
  const command = start([TUTOR, "--no-open", "--detach"], cwd, env);
  const [url] = await command.printed(/http\S+/);
  async function stop(): Promise<void> {
    const [, pid] = await command.printed(/kill (\d+)/);
    process.kill(Number(pid));
  }
  return { url, stop };
};

export const diffprism: Launcher = async (cwd, given) => {
  // `true` stands in for the browser that it would open by itself.
  const env = { ...given, BROWSER: "true" };
  const server = start([...ON_LOOPBACK, DIFFPRISM, "server"], cwd, env);
  const [, api, socket, page] = await server.printed(
    /API:.*?:(\d+).*?WS:.*?:(\d+).*?UI:.*?:(\d+)/s,
  );
  const review = start([...ON_LOOPBACK, DIFFPRISM, "review"], cwd, env);
  const sessions = async () => (await fetch(`http://127.0.0.1:${api}/api/reviews`)).text();
  while (!(await sessions()).includes('"id"')) await sleep(POLL_MS);
  async function stop(): Promise<void> {
    await review.stop();
    await server.stop();
  }
  return { url: `http://localhost:${page}?wsPort=${socket}&httpPort=${api}&serverMode=true`, stop };
};

function start(args: string[], cwd: string, env: Record<string, string>) {
  const child = spawn(process.execPath, args, { cwd, env });
  const closed = once(child, "close");
  let output = "";
  let onOutput = (): void => {};
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      onOutput();
    });
  }

  function printed(pattern: RegExp): Promise<RegExpExecArray> {
    return new Promise((resolve, reject) => {
      onOutput = () => {
        const match = pattern.exec(output);
        if (match) resolve(match);
      };
      onOutput();
      void closed.then(() => reject(new Error(`${args.join(" ")} ended with: ${output}`)));
    });
  }

  async function stop(): Promise<void> {
    child.kill();
    await closed;
  }
  return { printed, stop };
}
