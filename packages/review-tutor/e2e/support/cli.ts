import { once } from "node:events";
import { join } from "node:path";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { packPlugin } from "@pugi/testkit/pack";
import { waitUntil } from "@pugi/testkit/wait";
import { execa } from "execa";
import { onTestFinished } from "vitest";

export const BIN = join((await packPlugin("review-tutor")).folder, "dist", "bin.js");

export function runCli(cwd: string, words: string[], env = cleanEnvironment()) {
  return execa(process.execPath, [BIN, ...words], { cwd, env, extendEnv: false, reject: false });
}

/** The packed CLI, serving in the foreground until the test ends. */
export async function startTutor(cwd: string, words: string[] = [], env = cleanEnvironment()) {
  const child = runCli(cwd, ["--no-open", ...words], env);
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  const failure = child.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [line] = await Promise.race([once(child.stdout, "data"), failure]);
  return { url: String(line).trim(), server: { child } };
}

export async function expectStopped(url: string): Promise<void> {
  const isRefused = () =>
    fetch(url).then(
      () => false,
      () => true,
    );
  await waitUntil(isRefused, () => "the server to stop");
}
