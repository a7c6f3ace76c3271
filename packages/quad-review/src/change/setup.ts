import { realpath } from "node:fs/promises";
import { sep } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { ignoreMissing, UsageError } from "@pugi/toolkit/errors";
import { isCodeConfig } from "@pugi/toolkit/options/config-file";
import { type Options, readOptions } from "../config/options.ts";
import { isCi } from "../forge/ci.ts";
import type { Forge } from "../forge/contract/forge.ts";
import { openForge } from "../forge/open.ts";
import { openRepository, type Repository } from "../helpers/git/repository.ts";
import { OPTIONS_PATH, readBaseFile, type BaseFile, unusable } from "./base-files.ts";
import { resolveTarget, type Target, type TargetArgs } from "./target.ts";

export interface Setup {
  repository: Repository;
  target: Target;
  options: Options;
  optionsFile: BaseFile;
  forge: Forge;
}

export async function readSetup(args: TargetArgs, host: Host): Promise<Setup> {
  const repository = await openRepository(host.cwd, host.signal);
  await refuseCodeConfigInCi(repository, host.configFile);

  const forge = await openForge(repository);
  return { repository, forge, ...(await readTargetAndOptions(repository, args, host, forge)) };
}

/** The repository's options come from the base, so a change cannot weaken its own gate. */
async function readTargetAndOptions(
  repository: Repository,
  args: TargetArgs,
  host: Host,
  { job }: Forge,
): Promise<Pick<Setup, "target" | "options" | "optionsFile">> {
  const own = await readOptions(host);
  const target = await resolveTarget(repository, args, own.diffBaseRef, job);
  const { options: tuned = own, optionsFile } = await withOptionsOnBase(
    repository,
    target.base,
    host,
  );
  // To send what the user keeps back would be a grant, so their list has the last word.
  const options = { ...tuned, ignore: [...tuned.ignore, ...own.ignore] };
  if (options.diffBaseRef === own.diffBaseRef) return { target, options, optionsFile };
  const moved = await resolveTarget(repository, args, options.diffBaseRef, job);
  return { target: moved, options, optionsFile };
}

/** The other sources have been read once, so a fault here is in the repository's file. */
async function withOptionsOnBase(
  repository: Repository,
  base: string,
  host: Host,
): Promise<{ options?: Options; optionsFile: BaseFile }> {
  try {
    const bytes = await readBaseFile(repository, base, OPTIONS_PATH);
    const optionsFile = { path: OPTIONS_PATH, isOnBase: bytes !== undefined };
    if (!bytes) return { optionsFile };
    const read = () => Promise.resolve(new TextDecoder().decode(bytes));
    return { options: await readOptions(host, { root: repository.root, read }), optionsFile };
  } catch (error) {
    return { optionsFile: unusable(OPTIONS_PATH, error) };
  }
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
