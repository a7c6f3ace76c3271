import { readFileSync } from "node:fs";
import { waitUntil } from "./wait.ts";

export async function waitForExit(pid: number | string): Promise<void> {
  await waitUntil(
    () => !isRunning(Number(pid)),
    () => `process ${pid} to end`,
  );
}

function isRunning(pid: number): boolean {
  // Where nothing reaps an orphan, as in a container, it stays on as a zombie.
  const isZombie = () => / Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  try {
    return process.kill(pid, 0) && (process.platform !== "linux" || !isZombie());
  } catch {
    return false;
  }
}
