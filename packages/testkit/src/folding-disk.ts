import { statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { scratchFolder } from "./scratch.ts";
import { systemProgram } from "./system-programs.ts";
import { waitUntil } from "./wait.ts";

/** An empty disk that ignores letter case and Unicode form, as a Mac's does. */
export async function mountFoldingDisk(): Promise<{ mount: string; unmount: () => Promise<void> }> {
  const [backing, mount] = [scratchFolder("backing"), scratchFolder("mount")];
  const usualDevice = statSync(mount).dev;
  const script = join(import.meta.dirname, "folding-disk.py");
  const server = execa("/usr/bin/python3", [script, backing, mount], {
    reject: false,
    stderr: "inherit",
  });
  await waitUntil(
    () => statSync(mount).dev !== usualDevice,
    () => "the disk to be mounted",
  );
  async function unmount(): Promise<void> {
    await execa(systemProgram("fusermount"), ["-uz", mount]);
    await server;
  }
  return { mount, unmount };
}
