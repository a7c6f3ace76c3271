import { realpath } from "node:fs/promises";
import { sep } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { ignoreMissing, UsageError } from "@pugi/host/errors";
import { isCodeConfig } from "@pugi/host/options/config-file";
import { isCi } from "../ci.ts";
import { findForge, type Forge } from "../forge.ts";
import { openRepository, readFileAt, type Repository } from "../helpers/git/repository.ts";
import { type Options, readOptions } from "../options.ts";
import { resolveTarget, type Target, type TargetArgs } from "./target.ts";

export interface Setup {
  repository: Repository;
  target: Target;
  options: Options;
  forge?: Forge;
}

export async function readSetup(args: TargetArgs, host: Host): Promise<Setup> {
  const repository = await openRepository(host.cwd, host.signal);
  await refuseCodeConfigInCi(repository, host.configFile);

  const [settings, forge] = await Promise.all([
    readTargetAndOptions(repository, args, host),
    findForge(repository),
  ]);
  return { repository, forge, ...settings };
}

/** The repository's options come from the base, so a change cannot weaken its own gate. */
async function readTargetAndOptions(
  repository: Repository,
  args: TargetArgs,
  host: Host,
): Promise<Pick<Setup, "target" | "options">> {
  const { diffBaseRef } = await readOptions(host);
  const target = await resolveTarget(repository, args, diffBaseRef);
  const read = (path: string) => readTextAt(repository, target.base, path);
  const options = await readOptions(host, { root: repository.root, read });
  if (options.diffBaseRef === diffBaseRef) return { target, options };
  return { options, target: await resolveTarget(repository, args, options.diffBaseRef) };
}

export async function readTextAt(
  repository: Repository,
  commit: string,
  path: string,
): Promise<string | undefined> {
  const bytes = await readFileAt(repository, commit, path);
  return bytes && new TextDecoder().decode(bytes);
}

async function refuseCodeConfigInCi(repository: Repository, file?: string): Promise<void> {
  if (file === undefined || !isCi() || !isCodeConfig(file)) return;
  const paths = [file, await realpath(file).catch(ignoreMissing)];
  if (paths.some((path) => path?.startsWith(repository.root + sep))) {
    throw new UsageError(
      `In CI, ${file} is refused: it is code that the change under review controls.`,
      "Use .pugi/quad-review.json, or keep the config outside the checkout.",
    );
  }
}
