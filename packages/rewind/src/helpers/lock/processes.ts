// Generated copy of packages/helpers/src/lock/processes.ts. Edit that file and run `pnpm sync`.
import { existsSync, readFileSync } from "node:fs";
import { uptime } from "node:os";
import { hasCode } from "@pugi/toolkit/errors";

/** In `/proc/PID/stat`, counted from the field after the program's name. */
const FIELD = { state: 0, startTicks: 19 };

/** Names this process in a way that a later one with the same id does not share. */
export function processIdentity(): string {
  return `${process.pid}_${Date.now()}_${statusOf(process.pid)?.[FIELD.startTicks] ?? ""}`;
}

/** Whether the process with this identity may still be at work. */
export function isRunning(identity: string): boolean {
  const [pid, time, startTicks] = identity.split("_");
  const bootTime = Date.now() - uptime() * 1000;
  if (!(Number(pid) > 0 && Number(time) > bootTime)) return false;
  try {
    process.kill(Number(pid), 0);
    const status = statusOf(Number(pid));
    // A container hands out the same ids at each start, and often leaves the dead unreaped.
    return !status || (status[FIELD.state] !== "Z" && status[FIELD.startTicks] === startTicks);
  } catch (error) {
    // EPERM means that the id has passed to another user's process.
    if (hasCode(error, "ESRCH", "ENOENT", "EPERM")) return false;
    throw error;
  }
}

/** Only Linux has it. */
function statusOf(pid: number): string[] | undefined {
  if (process.platform !== "linux" || !existsSync("/proc/self/stat")) return undefined;
  const line = readFileSync(`/proc/${pid}/stat`, "latin1");
  return line.slice(line.lastIndexOf(")") + 2).split(" ");
}
