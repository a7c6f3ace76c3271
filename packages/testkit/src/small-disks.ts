import { execa } from "execa";
import { systemProgram } from "./system-programs.ts";

const DISK_BYTES = 4 * 1024 * 1024;
const FILL = 'fill() { cat /dev/zero > "$1" 2>/dev/null; }';

export interface SmallDisks {
  /** Each of these folders is an empty 4 MB disk of its own, for as long as the script runs. */
  disks: string[];
  cwd: string;
  env?: Record<string, string>;
}

/**
 * Runs shell lines with no privileges, so that permissions hold even for root, and returns their
 * stdout. In them, `fill FILE` uses up the disk that holds FILE.
 */
export async function onSmallDisks(script: string, setting: SmallDisks): Promise<string> {
  const { disks, cwd, env = {} } = setting;
  const mounts = disks.flatMap((folder) => ["--size", String(DISK_BYTES), "--tmpfs", folder]);
  const sandbox = ["--dev-bind", "/", "/", ...mounts, "--cap-drop", "ALL", "--chdir", cwd];
  const shell = ["sh", "-c", `${FILL}\n${script}`];
  const { stdout } = await execa(systemProgram("bwrap"), [...sandbox, ...shell], { env });
  return stdout;
}
