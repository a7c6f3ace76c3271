import { splitWords } from "@pugi/host/command/words";
import type { Host } from "@pugi/host/contract/host";
import { openRepository } from "./helpers/git/repository.ts";
import { type Options, parseEach, readOptions } from "./options.ts";
import type { Grant } from "./shell/grants.ts";

/** The repository that is being planned for, and the options that hold in it. */
export interface Workspace {
  root: string;
  /** In a linked worktree they lie outside `root`. */
  gitFolders: string[];
  options: Options;
  grants: Grant[];
  /** Each is a program and its arguments. */
  completionHooks: string[][];
}

export async function openWorkspace(host: Host): Promise<Workspace> {
  const { root, gitDir, commonDir } = await openRepository(host.cwd, host.signal);
  const options = await readOptions(host, root);
  return {
    root,
    gitFolders: [gitDir, commonDir],
    options,
    grants: await readGrants(options),
    completionHooks: parseEach(options, "completionHooks", (hook) =>
      Array.from(splitWords(hook), ({ text }) => text),
    ),
  };
}

/** Most users have none, and their first screen need not wait for the Bash parser. */
async function readGrants(options: Options): Promise<Grant[]> {
  if (options.grants.length === 0) return [];
  return parseEach(options, "grants", (await import("./shell/grants.ts")).parseGrant);
}
