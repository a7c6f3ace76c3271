import { splitWords } from "@pugi/host/command/words";
import type { Host } from "@pugi/host/contract/host";
import { openRepository } from "../helpers/git/repository.ts";
import { type Grant, parseGrant } from "../shell/policy/grants.ts";
import { type Options, parseEach, readOptions } from "./options.ts";

/** The repository that is being planned for, and the options that hold in it. */
export interface PlanProject {
  root: string;
  /** In a linked worktree they lie outside `root`. */
  gitFolders: string[];
  options: Options;
  grants: Grant[];
  /** Each is a program and its arguments. */
  completionHooks: string[][];
}

export async function openProject(host: Host): Promise<PlanProject> {
  const { root, gitDir, commonDir } = await openRepository(host.cwd, host.signal);
  const options = await readOptions(host, root);
  return {
    root,
    gitFolders: [gitDir, commonDir],
    options,
    grants: parseEach(options, "grants", parseGrant),
    completionHooks: parseEach(options, "completionHooks", (hook) =>
      Array.from(splitWords(hook), ({ text }) => text),
    ),
  };
}
