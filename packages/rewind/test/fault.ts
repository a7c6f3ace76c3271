// Loaded with `node --import`: FAULT=kill:2:/some/folder kills the process, and FAULT=full:2:... fails
// it as a full disk would, at its second rename into that folder.

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const [kind, nth, folder = ""] = process.env.FAULT?.split(":") ?? [];
const { renameSync } = fs;
let renames = 0;

fs.renameSync = (from, to) => {
  if (String(to).startsWith(folder) && ++renames === Number(nth)) {
    if (kind === "kill") process.kill(process.pid, "SIGKILL");
    const details = { code: "ENOSPC", syscall: "rename" };
    throw Object.assign(new Error("ENOSPC: no space left on device"), details);
  }
  renameSync(from, to);
};
syncBuiltinESMExports();
