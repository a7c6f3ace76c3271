// Loaded with `node --import`: FAULT=kill:2:/some/folder kills the process at its second rename into
// that folder. With "full" that rename fails as on a full disk, and with "denied" for want of permission.

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const [, kind, nth, folder = ""] = /^(\w+):(\d+):(.*)/.exec(process.env.FAULT ?? "") ?? [];
const { renameSync } = fs;
let renames = 0;

fs.renameSync = (from, to) => {
  if (String(to).startsWith(folder) && ++renames === Number(nth)) {
    if (kind === "kill") process.kill(process.pid, "SIGKILL");
    const [code, text] =
      kind === "full" ? ["ENOSPC", "no space left on device"] : ["EACCES", "denied"];
    throw Object.assign(new Error(`${code}: ${text}`), { code, syscall: "rename" });
  }
  renameSync(from, to);
};
syncBuiltinESMExports();
