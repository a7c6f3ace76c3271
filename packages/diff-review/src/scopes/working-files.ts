import { join } from "node:path";
import { rawPathsOf } from "../changes/file.ts";
import { readDiff } from "../changes/read.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { gitBytes } from "../helpers/git/run.ts";
import { diskPath, type RawPath, withAncestors } from "../helpers/snapshot/base/paths.ts";
import { tryLstat } from "../helpers/snapshot/base/stat.ts";
import type { Source } from "./source.ts";

/** A file system's clock lags behind ours by up to one tick. */
const CLOCK_TICK_MS = 20;
const GIT_FILES = ["index", "HEAD", "logs/HEAD"];
const STATUS = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal"];
const STATUS_COLUMNS = 3;

/** The part of a source that compares a commit or a tree with the working files. */
export function againstWorkingFiles(
  repository: Repository,
  base: string,
  paths: string[],
): Pick<Source, "isLive" | "read" | "hasChanged"> {
  let since = 0;
  let listed: RawPath[] = [];
  return {
    isLive: true,
    async read(options) {
      since = Date.now();
      const files = await readDiff(repository, { base, head: "worktree", paths }, options);
      listed = files.flatMap(rawPathsOf);
      return files;
    },
    // A file that comes or goes changes its folder, and a commit or a checkout git's own files.
    async hasChanged() {
      const limit = since - CLOCK_TICK_MS;
      since = Date.now();
      const status = (await gitBytes(repository, STATUS)).toString("latin1").split("\0");
      const names = [...listed, ...status.map((line) => line.slice(STATUS_COLUMNS))];
      const watched = [...new Set(["", ...names.flatMap(withAncestors)])];
      return [
        ...GIT_FILES.map((name) => join(repository.gitDir, name)),
        ...watched.map((name) => diskPath(repository.root, name)),
      ].some((path) => (tryLstat(path)?.ctimeMs ?? 0) >= limit);
    },
  };
}
