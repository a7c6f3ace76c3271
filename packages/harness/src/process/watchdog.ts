import { spawn } from "node:child_process";

/**
 * Runs a shell script if this process ends without a chance to clean up, as on SIGKILL. A shell
 * waits on a pipe that only we hold, and the kernel closes that however we end. The script gets
 * `subject` as `$1`. Returns the function that stops the watchdog.
 */
export function startWatchdog(script: string, subject: string): () => void {
  if (process.platform === "win32") return () => {};
  const shell = spawn("/bin/sh", ["-c", `read -r _; ${script}`, "pugi-watchdog", subject], {
    cwd: "/",
    env: { PATH: process.env.PATH },
    // In a group of its own, it survives a signal to ours.
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // The work is sound without a watchdog, so one that cannot start must not end it.
  shell.on("error", () => {});
  return () => void shell.kill("SIGKILL");
}
