import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { waitUntil } from "@pugi/testkit/wait";

/** A folder for PATH, whose `xdg-open` only remembers its command line. */
export function fakeBrowser() {
  const folder = scratchFolder();
  writeFiles(folder, { "xdg-open": `#!/bin/sh\nprintf %s "$*" > ${folder}/opened\n`, opened: "" });
  chmodSync(join(folder, "xdg-open"), 0o755);
  const opened = () =>
    waitUntil(
      () => readFileSync(join(folder, "opened"), "utf8"),
      () => "the browser",
    );
  return { folder, opened };
}
