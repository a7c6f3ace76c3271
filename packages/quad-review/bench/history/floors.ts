// What git alone must do before any search without a cache can answer. Neither call follows a
// rename, and their output is not read.

import { git, type GitContext, literalPath } from "../../src/helpers/git/run.ts";

export const FLOORS = {
  list: { label: "Floor: git alone lists the commits to those files", flags: [] },
  print: {
    label: "Floor: git alone prints the past fixes to those files",
    flags: ["--patch", "-U2", "-i", "--grep=fix"],
  },
};

export type Floor = keyof typeof FLOORS;

export async function timeFloor(
  floor: Floor,
  repository: GitContext,
  base: string,
  paths: string[],
): Promise<number> {
  const log = ["log", "--first-parent", "--format=%H", ...FLOORS[floor].flags];
  const start = performance.now();
  await git(repository, [...log, base, "--", ...paths.map(literalPath)], {
    env: { GIT_FLUSH: "0" },
  });
  return performance.now() - start;
}
